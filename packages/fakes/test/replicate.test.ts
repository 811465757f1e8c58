import Replicate from "replicate";
import { expect, onTestFinished, test } from "vitest";
import { type ReplicateOptions, startReplicate } from "../src/replicate/index.ts";

const input = { prompt: "A kite" };

async function connect(options?: ReplicateOptions, auth?: string) {
  const fake = await startReplicate(options);
  onTestFinished(() => fake.close());
  const replicate = new Replicate({
    auth: auth ?? fake.env.REPLICATE_API_TOKEN,
    baseUrl: fake.env.REPLICATE_BASE_URL,
    fetch(target, init) {
      const url = new URL(String(target));
      if (url.origin !== fake.url) throw new Error(`The client asked for ${url.origin}`);
      return fetch(url, { ...init, redirect: "error" });
    },
  });
  const create = (body: object = input, model = "demo/sketch") =>
    replicate.predictions.create({ model, input: body });
  return { fake, replicate, create };
}

const download = async (url: string) => Buffer.from(await (await fetch(url)).arrayBuffer());

test("the official client follows a prediction to its images", async () => {
  const { fake, replicate, create } = await connect({ renderMs: Infinity });
  const prediction = await create({ ...input, num_outputs: 2 });
  expect(prediction).toMatchObject({ status: "starting", version: "hidden", output: null });
  fake.tasks.setState(prediction.id, "running");
  expect(await replicate.predictions.get(prediction.id)).toMatchObject({ status: "processing" });
  fake.tasks.finish();

  const { output } = await replicate.wait(prediction);
  const images = await Promise.all(output.map(download));
  expect(images[0].equals(images[1])).toBe(false);
  expect(
    fake.charges.flatMap(({ results }) => results.map((file, n) => images[n].equals(file.bytes()))),
  ).toEqual([true, true]);
});

test("the official client uploads an image and waits for a video", async () => {
  const { fake, replicate } = await connect({ renderMs: 20 });
  const image = new File(["pixels"], "my frame.jpg", { type: "image/jpeg" });
  const url = await replicate.run("demo/motion", { input: { ...input, image } });
  const [upload] = fake.uploads;
  expect(await replicate.files.get(String(upload?.id))).toMatchObject({ name: "my frame.jpg", size: 6 });
  expect(fake.tasks.all()[0]?.order.input.image).toBe(upload?.url);
  expect((await download(String(url))).toString("latin1", 4, 8)).toBe("ftyp");
  expect(fake.count("poll")).toBe(0);
});

test("text comes in tokens", async () => {
  const { replicate } = await connect();
  expect(await replicate.run("demo/scribe", { input })).toEqual(["A", " reply", " to:", " A", " kite"]);
});

test("a community model runs by version only", async () => {
  const { replicate, create } = await connect();
  const image = { image: "data:image/png;base64,AAAA" };
  await expect(create(image, "community/upscale")).rejects.toThrow("404");
  const version = String((await replicate.models.get("community", "upscale")).latest_version?.id);
  expect(await replicate.models.versions.get("community", "upscale", version)).toHaveProperty(
    "openapi_schema",
  );
  expect(await replicate.predictions.create({ version, input: image })).toMatchObject({ version });
  await expect(replicate.predictions.create({ version: "0", input: image })).rejects.toThrow("422");
});

test("a prediction can end cancelled, failed or aborted, and stays so", async () => {
  const { fake, replicate, create } = await connect({ renderMs: Infinity });
  const [cancelled, failed, aborted] = [await create(), await create(), await create()];
  fake.tasks.fail(failed.id, "Out of memory");
  fake.abort(aborted.id);
  expect(await replicate.predictions.cancel(cancelled.id)).toMatchObject({ status: "canceled" });
  expect(await replicate.predictions.cancel(failed.id)).toMatchObject({
    status: "failed",
    error: "Out of memory",
  });
  expect(await replicate.predictions.get(aborted.id)).toMatchObject({ status: "aborted", error: null });
});

test("a prediction whose data was removed still says that it succeeded", async () => {
  const { fake, replicate, create } = await connect();
  const { id, output } = await replicate.wait(await create());
  fake.removeData(id);
  expect(await replicate.predictions.get(id)).toMatchObject({
    status: "succeeded",
    output: null,
    data_removed: true,
  });
  expect((await fetch(output[0])).status).toBe(404);
});

test("the list is paged, newest first", async () => {
  const { replicate, create } = await connect({ pageSize: 2 });
  const [a, b, c] = [await create(), await create(), await create()];
  const { results, next } = await replicate.predictions.list();
  expect(results.map(({ id }) => id)).toEqual([c.id, b.id]);
  const rest = await replicate.request(String(next), { method: "GET" });
  expect(await rest.json()).toMatchObject({ results: [{ id: a.id }], next: null });
});

test("bad input, an unknown model and a wrong token are refused, and are free", async () => {
  const { fake, create } = await connect();
  await expect(create({ ...input, num_outputs: 9 })).rejects.toThrow(/422.*input\.num_outputs/);
  await expect(create(input, "demo/nonesuch")).rejects.toThrow("404");
  expect(fake.charges).toEqual([]);
  await expect((await connect({}, "wrong")).create()).rejects.toThrow("401");
});

test("a model shows its inputs, where it has a schema", async () => {
  const { replicate } = await connect();
  const { latest_version } = await replicate.models.get("demo", "sketch");
  const aspect_ratio = { allOf: [{ $ref: "#/components/schemas/aspect_ratio" }], default: "1:1" };
  expect(latest_version?.openapi_schema).toMatchObject({
    components: {
      schemas: {
        Input: { required: ["prompt"], properties: { aspect_ratio } },
        aspect_ratio: { enum: ["1:1", "16:9", "9:16"] },
      },
    },
  });
  expect(await replicate.models.get("demo", "poster")).toMatchObject({ latest_version: null });
});

test("the official client searches", async () => {
  const { replicate } = await connect();
  expect(await replicate.models.search("short Video")).toMatchObject({ results: [{ name: "motion" }] });
});

test("the official client reads an empty balance, which costs nothing", async () => {
  const { fake, create } = await connect();
  fake.inject("submit", { kind: "no-credit" });
  await expect(create()).rejects.toMatchObject({
    response: { status: 402 },
    message: expect.stringContaining("Insufficient credit"),
  });
  expect(fake.charges).toEqual([]);
});
