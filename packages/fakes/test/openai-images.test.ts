import { decode } from "fast-png";
import OpenAI, { toFile } from "openai";
import { describe, expect, it, onTestFinished } from "vitest";
import { sampleImage } from "../src/media/index.ts";
import { type OpenAiImagesOptions, startOpenAiImages } from "../src/openai-images/index.ts";

async function connect(options: OpenAiImagesOptions = {}) {
  const fake = await startOpenAiImages({ imageScale: 1 / 16, ...options });
  onTestFinished(() => fake.close());
  const apiKey = fake.env.OPENAI_API_KEY ?? fake.env.NEXOS_API_KEY;
  return { fake, client: new OpenAI({ apiKey, baseURL: `${fake.url}/v1`, maxRetries: 0 }) };
}

describe("OpenAI", () => {
  const order = { model: "gpt-image-2.6-flare", prompt: "a kite" };
  const references = ["one", "two"].map((name) => Buffer.from(sampleImage(name, { width: 8, height: 8 })));

  it("generates different images of the size asked for, as one charge", async () => {
    const { fake, client } = await connect();
    const { data = [], usage } = await client.images.generate({ ...order, n: 2, size: "1536x1024" });
    const images = data.map((image) => Buffer.from(image.b64_json ?? "", "base64"));

    expect(images.map((image) => decode(image))).toMatchObject([
      { width: 96, height: 64 },
      { width: 96, height: 64 },
    ]);
    expect(images[0]).not.toEqual(images[1]);
    expect(usage?.output_tokens).toBe(2000);
    expect(fake.charges.map(({ results }) => results.map((image) => Buffer.from(image.bytes())))).toEqual([
      images,
    ]);
  });

  it("edits from a form", async () => {
    const { fake, client } = await connect();
    const image = await Promise.all(
      references.map((bytes) => toFile(bytes, "in.png", { type: "image/png" })),
    );
    expect((await client.images.edit({ ...order, image, n: 2 })).data).toHaveLength(2);
    expect(fake.lastReferences()).toEqual(references);
  });

  it("edits from JSON", async () => {
    const { fake, client } = await connect();
    const images = references.map((bytes) => ({
      image_url: `data:image/png;base64,${bytes.toString("base64")}`,
    }));
    expect(await client.post("/images/edits", { body: { ...order, images } })).toHaveProperty(
      "data.0.b64_json",
    );
    expect(fake.lastReferences()).toEqual(references);
  });

  it.each([
    ["image/png", "invalid_value"],
    ["text/plain", "unsupported_file_mimetype"],
  ])("refuses text sent for editing as %s", async (type, code) => {
    const { client } = await connect();
    const image = await toFile(Buffer.from("words"), "in.png", { type });
    await expect(client.images.edit({ ...order, image })).rejects.toMatchObject({ status: 400, code });
  });

  it.each([
    [{ response_format: "url" }, 400, "unknown_parameter", "response_format"],
    [{ style: "vivid" }, 400, "unknown_parameter", "style"],
    [{ quality: "hd" }, 400, "invalid_value", "quality"],
    [{ model: "gpt-image-2", quality: "max" }, 400, "invalid_value", "quality"],
    [{ size: "512x512" }, 400, "invalid_value", "size"],
    [{ background: "transparent", output_format: "jpeg" }, 400, "invalid_value", "background"],
    [{ prompt: undefined }, 400, "missing_required_parameter", "prompt"],
    [{ model: "dall-e-3" }, 404, "model_not_found", "model"],
    [{ prompt: "gore" }, 400, "moderation_blocked", null],
  ])("refuses %j for nothing", async (change, status, code, param) => {
    const { fake, client } = await connect({ blocks: (prompt) => prompt === "gore" });
    const refused = client.post("/images/generations", { body: { ...order, ...change } });
    await expect(refused).rejects.toMatchObject({ status, code, param });
    expect(fake.charges).toEqual([]);
  });

  it("tells a wrong key, a rate limit and an empty balance apart", async () => {
    const { fake, client } = await connect({ credits: 1 });
    const stranger = client.withOptions({ apiKey: "wrong" });
    await expect(stranger.images.generate(order)).rejects.toMatchObject({
      status: 401,
      code: "invalid_api_key",
    });
    fake.inject("submit", { kind: "throttle" });
    await expect(client.images.generate(order)).rejects.toMatchObject({
      status: 429,
      code: "rate_limit_exceeded",
    });
    await client.images.generate(order);
    await expect(client.images.generate(order)).rejects.toMatchObject({
      status: 429,
      code: "insufficient_quota",
    });
  });
});

describe("Nexos", () => {
  const order = { model: "Nano Banana 2.1", prompt: "a kite" };

  it("links to the image on another origin, unless asked for base64", async () => {
    const { fake, client } = await connect({ flavour: "nexos" });
    const url = (await client.images.generate({ ...order, style: "natural" })).data?.[0]?.url ?? "";
    const inline = await client.images.generate({ ...order, response_format: "b64_json" });

    expect(new URL(url).origin).toBe(fake.files.url);
    expect(Buffer.from(await (await fetch(url)).arrayBuffer()).toString("base64")).toBe(
      inline.data?.[0]?.b64_json,
    );
  });

  it("marks the models that draw, and takes either of their ids", async () => {
    const { client } = await connect({ flavour: "nexos", models: ["Only One"] });
    const { data } = await client.get<{ data: { nexos_model_id: string }[] }>("/models");
    expect(data).toMatchObject([
      { endpoints: ["chat_completion"] },
      { id: "Only One", endpoints: ["image_generation"] },
    ]);
    expect((await client.images.generate({ ...order, model: data[1]?.nexos_model_id })).data).toHaveLength(1);
  });

  it("has no edits, no GPT Image settings, and 402 for an empty balance", async () => {
    const { client } = await connect({ flavour: "nexos", credits: 0 });
    await expect(client.post("/images/edits", { body: order })).rejects.toMatchObject({ status: 404 });
    await expect(client.images.generate({ ...order, background: "opaque" })).rejects.toMatchObject({
      status: 400,
    });
    await expect(client.images.generate(order)).rejects.toMatchObject({ status: 402 });
  });
});

it.each([
  [{ kind: "overload" }, { status: 503, code: "server_is_overloaded" }],
  [{ kind: "no-credit" }, { status: 429, type: "insufficient_quota" }],
  [
    { kind: "no-credit", code: "credit_balance_exhausted" },
    { status: 429, code: "credit_balance_exhausted" },
  ],
  [
    { kind: "zero-quota" },
    { status: 429, code: "rate_limit_exceeded", message: expect.stringContaining("Limit 0") },
  ],
])("the SDK reads %o, which costs nothing", async (fault, error) => {
  const { fake, client } = await connect();
  fake.inject("submit", fault);
  await expect(
    client.images.generate({ model: "gpt-image-2.6-flare", prompt: "a kite" }),
  ).rejects.toMatchObject(error);
  expect(fake.charges).toEqual([]);
});
