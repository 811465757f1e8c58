import { decode } from "fast-png";
import { describe, expect, it } from "vitest";
import { z } from "zod";
import { answerFor, jsonAnswerFor, quotaFault } from "../src/gemini/index.ts";
import { ask, connect, MODEL } from "./gemini-client.ts";

const IMAGE_MODEL = "gemini-nano-banana-2.1";

describe("text", () => {
  it("answers the last turn of a chat, and accepts its own thoughts as history", async () => {
    const { fake, sdk } = await connect();
    const chat = sdk.chats.create({ model: MODEL, config: { thinkingConfig: { includeThoughts: true } } });
    await chat.sendMessage({ message: "First" });
    const reply = await chat.sendMessage({ message: "Second" });

    expect(reply.text).toBe(answerFor("Second"));
    expect(reply.candidates?.[0]?.content?.parts?.[0]?.thought).toBe(true);
    expect(fake.charges).toMatchObject([{ prompt: "First" }, { kind: "call", rows: 1, prompt: "Second" }]);
  });

  it("fits a responseSchema", async () => {
    const { sdk } = await connect();
    const properties = { the_score: { type: "INTEGER", minimum: 7, maximum: 7 } };
    const config = { responseMimeType: "application/json", responseSchema: { type: "OBJECT", properties } };
    expect((await sdk.models.generateContent({ model: MODEL, contents: "Hi", config })).text).toBe(
      '{"the_score":7}',
    );
  });

  it("fits a JSON Schema for any prompt", () => {
    const tree = z.object({
      get children() {
        return z.array(tree);
      },
    });
    const schema = z.strictObject({
      mood: z.enum(["good", "bad"]),
      count: z.int(),
      debt: z.int().negative(),
      share: z.number().gt(0).lt(1),
      tags: z.array(z.string().max(5)).min(3),
      note: z.string().min(60).nullable(),
      day: z.iso.date(),
      sure: z.boolean(),
      tree,
    });
    const jsonSchema = z.toJSONSchema(schema);
    const answers = Array.from({ length: 200 }, (_, index) => jsonAnswerFor(`Row ${index}`, jsonSchema));
    expect(z.array(schema).safeParse(answers).error).toBeUndefined();
    expect(new Set(answers.map((answer) => JSON.stringify(answer))).size).toBe(200);
  });
});

describe("images", () => {
  it("follow the aspect ratio, and stay valid when padded", async () => {
    const { sdk } = await connect({ imageBytes: 6_000_000 });
    const config = { responseModalities: ["IMAGE"], imageConfig: { aspectRatio: "16:9" } };
    const reply = await sdk.models.generateContent({ model: IMAGE_MODEL, contents: "a kite", config });
    const bytes = Buffer.from(reply.data ?? "", "base64");

    expect(bytes.length).toBe(6_000_000);
    expect(decode(bytes, { checkCrc: true })).toMatchObject({ width: 1360, height: 768 });
  });

  it.each([
    ["unsafe", { finishReason: "IMAGE_SAFETY" }],
    ["text-only", { finishReason: "STOP", content: { parts: [{ text: expect.any(String) }] } }],
  ] as const)("can be refused as %s with HTTP 200", async (outcome, candidate) => {
    const { call } = await connect({ override: () => outcome });
    expect(await call("POST", `models/${IMAGE_MODEL}:generateContent`, ask("a kite"))).toMatchObject({
      status: 200,
      body: { candidates: [candidate] },
    });
  });

  it("are charged before they are ready, and counted while in flight", async () => {
    const { fake, call } = await connect({ renderMs: 3_600_000, imageScale: 0.01 });
    const calls = Promise.allSettled(
      ["a", "b", "c"].map((text) => call("POST", `models/${IMAGE_MODEL}:generateContent`, ask(text))),
    );
    await expect.poll(() => fake.charges.length).toBe(3);
    expect(fake.peakConcurrency()).toBe(3);
    await fake.close();
    expect((await calls).map(({ status }) => status)).toEqual(["rejected", "rejected", "rejected"]);
  });
});

it.each([
  ["gemini-embedding-001", 0.5],
  ["gemini-embedding-2", 1],
])("%s gives a shortened vector a length of %d", async (model, length) => {
  const { sdk } = await connect();
  const reply = await sdk.models.embedContent({
    model,
    contents: "Hi",
    config: { outputDimensionality: 768 },
  });
  const values = reply.embeddings?.[0]?.values ?? [];
  expect(values).toHaveLength(768);
  expect(Math.hypot(...values)).toBeCloseTo(length);
});

it("lists the live models in pages", async () => {
  const { sdk } = await connect({ retiredModels: [MODEL] });
  const names = [];
  for await (const { name } of await sdk.models.list({ config: { pageSize: 8 } })) names.push(name);
  expect(names).toContain("models/gemini-embedding-2");
  expect(names).not.toContain(`models/${MODEL}`);
});

describe("refusals", () => {
  const withConfig = (generationConfig: object) => ask("Hi", { generationConfig });
  const responseMimeType = "application/json";

  it.each([
    ["a retired model", "gemini-3-pro-preview:generateContent", ask("Hi"), 404],
    ["Imagen", "imagen-4.0-generate-001:predict", {}, 404],
    ["a model of another kind", "gemini-embedding-2:generateContent", ask("Hi"), 404],
    ["the SDK's shape", `${MODEL}:generateContent`, ask("Hi", { config: {} }), 400],
    [
      "a thinking level",
      `${MODEL}:generateContent`,
      withConfig({ thinking_config: { thinking_level: "minimal" } }),
      400,
    ],
    ["a schema without its MIME type", `${MODEL}:generateContent`, withConfig({ responseSchema: {} }), 400],
    [
      "JSON Schema as responseSchema",
      `${MODEL}:generateContent`,
      withConfig({ responseMimeType, responseSchema: { additionalProperties: false } }),
      400,
    ],
    [
      "an aspect ratio",
      `${IMAGE_MODEL}:generateContent`,
      withConfig({ imageConfig: { aspectRatio: "7:4" } }),
      400,
    ],
    [
      "a task type",
      "gemini-embedding-2:embedContent",
      { content: { parts: [{ text: "Hi" }] }, taskType: "CLUSTERING" },
      400,
    ],
  ])("cost nothing: %s", async (_, path, body, status) => {
    const { fake, call } = await connect();
    expect((await call("POST", `models/${path}`, body)).body.error.code).toBe(status);
    expect(fake.charges).toEqual([]);
  });

  it("give a wrong key 400, not 401", async () => {
    const { send } = await connect();
    expect(
      await (await send("/v1beta/models", { headers: { "x-goog-api-key": "wrong" } })).json(),
    ).toMatchObject({
      error: { code: 400, details: [{ reason: "API_KEY_INVALID" }] },
    });
  });

  it("put the delay of a rate limit in the body alone", async () => {
    const { fake, send } = await connect();
    fake.inject("models", quotaFault("Minute", 17));
    const response = await send("/v1beta/models");
    expect([response.status, response.headers.get("retry-after")]).toEqual([429, null]);
    expect(await response.text()).toContain('"retryDelay":"17s"');
  });
});

it.each([
  [{ kind: "overload" }, 503, "UNAVAILABLE"],
  [{ kind: "no-credit" }, 402, "prepayment credits are depleted"],
  [{ kind: "no-credit", code: 429 }, 429, "prepayment credits are depleted"],
  [{ kind: "zero-quota" }, 429, "limit: 0"],
])("the SDK reads %o, which costs nothing and lasts until it is cleared", async (fault, status, words) => {
  const { fake, sdk } = await connect();
  const generate = () => sdk.models.generateContent({ model: MODEL, contents: "Hi" });
  const trouble = fake.inject("submit", fault, { times: Infinity });
  const error = { status, message: expect.stringContaining(words) };
  await expect(generate()).rejects.toMatchObject(error);
  await expect(generate()).rejects.toMatchObject(error);
  trouble.clear();
  await generate();
  expect(fake.charges).toHaveLength(1);
});
