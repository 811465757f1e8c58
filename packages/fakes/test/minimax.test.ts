import { describe, expect, test } from "vitest";
import { sampleVideo } from "../src/index.ts";
import { startMinimax } from "../src/minimax/index.ts";
import { bytesOf, running } from "./running.ts";

const picture = "data:image/png;base64,AAAA";

describe("v1", () => {
  const create = "/v1/video_generation";
  const kite = { model: "MiniMax-Hailuo-2.3", prompt: "a kite" };

  test("leads to the video through a file id that JSON.parse rounds", async () => {
    const fake = await running(startMinimax());
    const { task_id } = await fake.json(create, kite);
    const { status, file_id } = await fake.json(`/v1/query/video_generation?task_id=${task_id}`);
    const raw = await (await fake.call(`/v1/files/retrieve?file_id=${file_id}`)).text();
    const { file } = JSON.parse(raw);
    expect(status).toBe("Success");
    expect(raw).toContain(`"file_id":${file_id},`);
    const rounded = await fake.json(`/v1/files/retrieve?file_id=${BigInt(file.file_id)}`);
    expect(rounded.base_resp.status_code).toBe(2013);
    expect((await bytesOf(fetch(file.download_url))).equals(sampleVideo("a kite"))).toBe(true);
    expect(fake.charges).toMatchObject([{ id: task_id, ...kite }]);
  });

  test.each([
    { resolution: "1080P", duration: 10 },
    { resolution: "512P", first_frame_image: picture },
    { model: "MiniMax-Hailuo-2.3-Fast" },
    { model: "minimax-t2v" },
    { last_frame_image: picture },
    { first_frame_image: "my frame.jpg" },
    { prompt: "" },
  ])("refuses %o inside an HTTP 200", async (change) => {
    const fake = await running(startMinimax());
    const reply = await fake.call(create, { ...kite, ...change });
    expect([reply.status, (await reply.json()).base_resp.status_code, fake.charges]).toEqual([200, 2013, []]);
  });

  test("has codes for a wrong key, throttling and moderation", async () => {
    const fake = await running(startMinimax());
    const wrongKey = await fake.json(create, kite, { headers: { authorization: "Bearer other" } });
    const { task_id } = await fake.json(create, kite);
    fake.tasks.fail(task_id, "sensitive (1026)");
    fake.inject("poll", { kind: "throttle" });
    const poll = () => fake.json(`/v1/query/video_generation?task_id=${task_id}`);
    expect([wrongKey, await poll(), await poll()]).toMatchObject([
      { base_resp: { status_code: 2049 } },
      { base_resp: { status_code: 1002 } },
      { base_resp: { status_code: 1026 }, status: "Fail" },
    ]);
  });
});

describe("v2", () => {
  const create = "/v2/video_generation";
  const query = "/v2/query/video_generation";
  const words = { type: "text", text: "a kite" };
  const image = (role) => ({ type: "image_url", image_url: { url: picture }, role });
  const kite = { model: "MiniMax-H3", resolution: "768P", duration: 5, ratio: "16:9", content: [words] };

  test("gives a fresh link with every query", async () => {
    const fake = await running(startMinimax());
    const { task_id } = await fake.json(create, { ...kite, ratio: undefined, content: [words, image()] });
    const link = async () => (await fake.json(`${query}/${task_id}`)).task.content.url;
    const first = await link();
    fake.files.expireLinks();
    expect((await fetch(first)).status).toBe(403);
    expect((await bytesOf(fetch(await link()))).equals(sampleVideo("a kite"))).toBe(true);
  });

  test.each([
    { ratio: undefined },
    { resolution: "480P" },
    { duration: 16 },
    { model: "MiniMax-H3-Max", duration: 4 },
    { content: [image()] },
    { content: [words, image("first_frame"), image("reference_image")] },
    { content: [words, image(), image()] },
    { model: "MiniMax-H3-Lite", ratio: "adaptive", content: [words, image("reference_image")] },
  ])("refuses %j", async (change) => {
    const fake = await running(startMinimax());
    const reply = await fake.call(create, { ...kite, ...change });
    expect([reply.status, fake.charges]).toEqual([400, []]);
    expect((await reply.json()).error.message).toMatch(/\(2013\)$/);
  });

  test("lists by id and by page, leaving out v1's tasks", async () => {
    const fake = await running(startMinimax());
    const [a, b, c, old] = ["v2", "v2", "v2", "v1"].map((version) => fake.tasks.seed({ version }).id);
    const ids = async (search) => (await fake.json(`${query}?${search}`)).items.map((item) => item.id);
    expect(await ids([a, c, old].map((id) => `filter.task_ids=${id}`).join("&"))).toEqual([c, a]);
    expect(await ids("page_size=1&page_num=2")).toEqual([b]);
    expect([fake.count("poll"), fake.count("list")]).toEqual([1, 1]);
  });

  test("DELETE cancels a queued task, refuses a running one and destroys a finished one", async () => {
    const fake = await running(startMinimax());
    const ids = ["queued", "running", "succeeded"].map((state) => fake.tasks.seed({}, state).id);
    const replies = await Promise.all(
      ids.map((id) => fake.json(`${create}/${id}`, undefined, { method: "DELETE" })),
    );
    expect(replies).toMatchObject([{ action: "cancelled" }, { type: "error" }, { action: "deleted" }]);
    const gone = await fake.call(`${query}/${ids[2]}`);
    expect([gone.status, (await gone.json()).error.message]).toEqual([500, "record not found (1000)"]);
  });
});
