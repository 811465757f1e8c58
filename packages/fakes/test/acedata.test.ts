import { expect, test } from "vitest";
import { ACCOUNT_IDENTIFIERS, startAceData } from "../src/acedata/index.ts";
import { sampleVideo } from "../src/index.ts";
import { bytesOf, running } from "./running.ts";

const kite = { model: "sora-2", prompt: "a kite" };

test("a submit without async blocks until the video is ready", async () => {
  const fake = await running(startAceData({ renderMs: Infinity }));
  const blocked = fake.json("/sora/videos", kite);
  await expect.poll(() => fake.charges.length).toBe(1);
  fake.tasks.finish();
  const { data } = await blocked;
  expect((await bytesOf(fetch(data[0].video_url))).equals(sampleVideo("a kite"))).toBe(true);
});

test("records carry account identifiers and each pending shape in turn", async () => {
  const fake = await running(startAceData({ renderMs: Infinity }));
  const responses = [];
  for (let made = 0; made < 5; made++) {
    const { task_id: id } = await fake.json("/sora/videos", { ...kite, async: true });
    const record = await fake.json("/sora/tasks", { action: "retrieve", id });
    expect(record).toMatchObject({ id, request: kite, ...ACCOUNT_IDENTIFIERS });
    responses.push(record.response);
  }
  expect(responses).toMatchObject([
    undefined,
    { success: true },
    null,
    { error: expect.any(String) },
    { data: [] },
  ]);
});

test("a batch is out of order, omits what the service does not know, and shows both kinds of failure", async () => {
  const fake = await running(startAceData());
  const states = ["failed", "succeeded", "queued"];
  const [a, b, c] = states.map((state) => fake.tasks.seed({ service: "hailuo" }, state).id);
  fake.tasks.fail(c, "no capacity");
  const ids = [a, "nobody", b, c, fake.tasks.seed().id];
  expect(await fake.json("/hailuo/tasks", { action: "retrieve_batch", ids })).toMatchObject({
    count: 3,
    items: [
      { id: c, response: { success: false, error: { code: "api_error", message: "no capacity" } } },
      { id: b, response: { data: [{ status: "completed" }] } },
      { id: a, response: { success: true, data: [{ state: "failed" }] } },
    ],
  });
  expect(await fake.json("/sora/tasks", { action: "retrieve", id: a })).toEqual({});
});

test.each([
  ["sora", { ...kite, duration: 25 }],
  ["sora", { ...kite, version: 2, duration: 4 }],
  ["sora", { ...kite, version: "2.0", size: "large" }],
  ["sora", { ...kite, character_url: "https://a.example/c.mp4", character_start: 0, character_end: 0.5 }],
  ["hailuo", { prompt: "a kite" }],
  ["hailuo", { action: "generate", model: "minimax-i2v" }],
  ["hailuo", { action: "generate", model: "minimax-i2v", first_image_url: "data:image/png;base64,AAAA" }],
])("%s refuses %o", async (service, body) => {
  const fake = await running(startAceData());
  expect((await fake.json(`/${service}/videos`, body)).error.code).toBe("bad_request");
  expect(fake.charges).toEqual([]);
});

test("Sora can be delisted while Hailuo works", async () => {
  const fake = await running(startAceData({ soraDelisted: true }));
  expect((await fake.json("/sora/videos", kite)).error.code).toBe("no_api");
  expect((await fake.json("/hailuo/videos", { action: "generate", prompt: "a kite" })).success).toBe(true);
});
