import { createFalClient } from "@fal-ai/client";
import { expect, onTestFinished, test } from "vitest";
import { type FalOptions, startFal } from "../src/fal/index.ts";

const SKETCH = "demo/sketch/fast";
const input = { prompt: "A kite" };

async function connect(options?: FalOptions, credentials?: string) {
  const fake = await startFal(options);
  onTestFinished(() => fake.close());
  const { FAL_KEY, FAL_QUEUE_URL, FAL_REST_URL, FAL_API_URL } = fake.env;
  const origins = new Map([
    ["https://queue.fal.run", FAL_QUEUE_URL],
    ["https://rest.fal.ai", FAL_REST_URL],
    [FAL_REST_URL, FAL_REST_URL],
  ]);
  const fal = createFalClient({
    credentials: credentials ?? FAL_KEY,
    fetch(target, init) {
      const { origin, pathname, search } = new URL(String(target));
      if (!origins.has(origin)) throw new Error(`The client asked for ${origin}`);
      return fetch(`${origins.get(origin)}${pathname}${search}`, { ...init, redirect: "error" });
    },
  });
  const get = (url: string) => fetch(url, { headers: { authorization: `Key ${FAL_KEY}` } });
  const models = async (query: string) =>
    JSON.parse(await (await get(`${FAL_API_URL}/v1/models?${query}`)).text());
  const submit = async (model = SKETCH, body: object = input) => ({
    requestId: (await fal.queue.submit(model, { input: body })).request_id,
  });
  return { fake, fal, get, models, submit };
}

const download = async (url: string) => Buffer.from(await (await fetch(url)).arrayBuffer());

test("the official client follows a request to its images", async () => {
  const { fake, fal, submit } = await connect({ renderMs: Infinity });
  const request = await submit(SKETCH, { ...input, num_images: 2 });
  expect(await fal.queue.status(SKETCH, request)).toMatchObject({ status: "IN_QUEUE" });
  await expect(fal.queue.result(SKETCH, request)).rejects.toMatchObject({ status: 400 });
  fake.tasks.setState(request.requestId, "running");
  expect(await fal.queue.status(SKETCH, { ...request, logs: true })).toMatchObject({
    status: "IN_PROGRESS",
    logs: [{}],
  });
  fake.tasks.finish();

  const { data, requestId } = await fal.queue.result(SKETCH, request);
  const images = await Promise.all(data.images.map(({ url }: { url: string }) => download(url)));
  expect(requestId).toBe(request.requestId);
  expect(images[0].equals(images[1])).toBe(false);
  expect(
    fake.charges.flatMap(({ results }) => results.map((file, n) => images[n].equals(file.bytes()))),
  ).toEqual([true, true]);
});

test("the official client uploads an image and gets a video", async () => {
  const { fake, fal } = await connect();
  const image_url = new File(["pixels"], "my frame.jpg", { type: "image/jpeg" });
  const { data } = await fal.subscribe("demo/motion/v2/image-to-video", { input: { ...input, image_url } });
  expect(fake.uploads).toMatchObject([{ filename: "my frame.jpg", type: "image/jpeg" }]);
  expect(String(await download(String(fake.tasks.all()[0]?.order.input.image_url)))).toBe("pixels");
  expect((await download(data.video.url)).toString("latin1", 4, 8)).toBe("ftyp");
});

test("text models and workflows, whose app has three segments, run too", async () => {
  const { fal } = await connect();
  expect((await fal.subscribe("demo/scribe", { input })).data.output).toBe("A reply to: A kite");
  expect((await fal.subscribe("workflows/demo/poster", { input })).data.output.poster).toHaveProperty("url");
});

test("cancelling stops a queued request, but not a running or finished one", async () => {
  const { fake, fal, submit } = await connect({ renderMs: Infinity });
  const [queued, running] = [await submit(), await submit()];
  fake.tasks.setState(running.requestId, "running");
  await fal.queue.cancel(SKETCH, queued);
  await fal.queue.cancel(SKETCH, running);
  expect(fake.tasks.all().map(({ state }) => state)).toEqual(["cancelled", "running"]);
  fake.tasks.finish();
  await expect(fal.queue.cancel(SKETCH, running)).rejects.toMatchObject({
    body: { status: "ALREADY_COMPLETED" },
  });
});

test("a failed request is COMPLETED, with an error", async () => {
  const { fake, fal, submit } = await connect();
  const request = await submit();
  fake.tasks.fail(request.requestId, "Out of memory");
  expect(await fal.queue.status(SKETCH, request)).toMatchObject({
    status: "COMPLETED",
    error: "Out of memory",
  });
  await expect(fal.queue.result(SKETCH, request)).rejects.toMatchObject({
    body: { detail: "Out of memory" },
  });
});

test("status URLs leave out the model's sub-path, and answer 202 until the end", async () => {
  const { fake, fal, get } = await connect({ renderMs: Infinity });
  const { status_url } = await fal.queue.submit(SKETCH, { input });
  expect((await get(status_url)).status).toBe(202);
  expect((await get(status_url.replace("demo/sketch", SKETCH))).status).toBe(404);
  fake.tasks.finish();
  expect((await get(status_url)).status).toBe(200);
});

test.each(["submit", "result"] as const)("bad input is a 422 at the %s, and is free", async (validateAt) => {
  const { fake, fal } = await connect({ validateAt });
  await expect(fal.subscribe(SKETCH, { input: { ...input, num_images: 9 } })).rejects.toMatchObject({
    name: "ValidationError",
    fieldErrors: [{ loc: ["body", "num_images"] }],
  });
  expect(fake.requests.at(-1)?.route).toBe(validateAt);
  expect(fake.charges).toEqual([]);
});

test("a wrong key and an unknown model are refused", async () => {
  await expect((await connect({}, "wrong")).submit()).rejects.toMatchObject({ status: 401 });
  await expect((await connect()).submit("demo/nonesuch")).rejects.toMatchObject({ status: 404 });
});

test("a model's input schema is behind a $ref, where it has one", async () => {
  const { models } = await connect();
  const found = await models(`endpoint_id=${SKETCH}&endpoint_id=workflows/demo/poster&expand=openapi-3.0`);
  const [{ openapi }, workflow] = found.models;
  const resolve = ({ $ref }: { $ref: string }) =>
    openapi.components.schemas[$ref.replace("#/components/schemas/", "")];
  const schema = resolve(openapi.paths[`/${SKETCH}`].post.requestBody.content["application/json"].schema);
  expect(schema.required).toEqual(["prompt"]);
  expect(resolve(schema.properties.image_size.anyOf[0]).required).toEqual(["width", "height"]);
  expect(workflow).not.toHaveProperty("openapi");
});

test("search answers in pages", async () => {
  const { models } = await connect();
  const first = await models("q=Image&limit=1");
  expect(first).toMatchObject({ models: [{ endpoint_id: SKETCH }], has_more: true });
  expect(await models(`q=Image&limit=1&cursor=${first.next_cursor}`)).toMatchObject({
    models: [{ metadata: { category: "image-to-video" } }],
    has_more: false,
  });
});

test("each host answers only for its own API", async () => {
  const { fake, get } = await connect();
  const hosts = [fake.env.FAL_QUEUE_URL, fake.env.FAL_REST_URL, fake.env.FAL_API_URL];
  const replies = await Promise.all(hosts.map((origin) => get(`${origin}/v1/models`)));
  expect(replies.map(({ status }) => status)).toEqual([404, 404, 200]);
});

test("the official client reads an empty balance, which costs nothing", async () => {
  const { fake, submit } = await connect();
  fake.inject("submit", { kind: "no-credit" });
  await expect(submit()).rejects.toMatchObject({
    status: 403,
    body: { detail: expect.stringContaining("Exhausted balance") },
  });
  expect(fake.charges).toEqual([]);
});
