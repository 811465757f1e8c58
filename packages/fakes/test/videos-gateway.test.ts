import OpenAI, { toFile } from "openai";
import { expect, test } from "vitest";
import { sampleImage, sampleVideo } from "../src/index.ts";
import { startVideosGateway } from "../src/videos-gateway/index.ts";
import { bytesOf, running } from "./running.ts";

async function gateway(options) {
  const fake = await running(startVideosGateway(options));
  const sdk = new OpenAI({ apiKey: fake.env.SORA_API_KEY, baseURL: fake.env.SORA_BASE_URL, maxRetries: 0 });
  return { fake, sdk, videos: sdk.videos };
}

const prompt = "a kite";
const frame = (size, type = "image/png") => toFile(sampleImage("frame", size), "frame.png", { type });

test.each(["openai", "litellm", "new-api", "vllm-omni", "sglang"])(
  "the SDK makes a video on %s",
  async (flavour) => {
    const { fake, videos } = await gateway({ flavour, renderMs: Infinity });
    const { id, status } = await videos.create({
      prompt,
      input_reference: await frame({ width: 720, height: 1280 }),
    });
    expect(status).toBe("queued");
    await expect(videos.downloadContent(id)).rejects.toThrow(OpenAI.NotFoundError);
    fake.tasks.finish(id);
    expect(await videos.retrieve(id)).toMatchObject({ status: "completed", progress: 100, seconds: "4" });
    expect((await bytesOf(videos.downloadContent(id))).equals(sampleVideo(prompt))).toBe(true);
    expect((await fetch(`${fake.url}/v1/videos/${id}/content`)).status).toBe(401);
    expect(fake.charges).toMatchObject([{ id, model: "sora-2", prompt }]);
  },
);

test("the SDK pages, remixes and deletes", async () => {
  const { fake, videos } = await gateway();
  const [done, busy] = ["succeeded", "running"].map((state) => fake.tasks.seed({}, state).id);
  const remix = await videos.remix(done, { prompt });
  expect(remix.remixed_from_video_id).toBe(done);
  const listed = [];
  for await (const video of videos.list({ limit: 2 })) listed.push(video.id);
  expect(listed).toEqual([remix.id, busy, done]);
  await expect(videos.delete(busy)).rejects.toThrow(OpenAI.BadRequestError);
  expect(await videos.delete(done)).toEqual({ id: done, deleted: true, object: "video.deleted" });
});

test("impossible requests and unserved models cost nothing", async () => {
  const { fake, videos } = await gateway({ models: ["sora-2"] });
  const refusals = [
    [{ seconds: "5" }, "seconds must be"],
    [{ size: "1792x1024" }, "size must be"],
    [{ input_reference: await frame({}) }, "must measure 720x1280"],
    [{ input_reference: await frame({}, "application/octet-stream") }, "input_reference"],
    [{ model: "sora-1" }, "404"],
  ];
  for (const [change, message] of refusals)
    await expect(videos.create({ prompt, ...change })).rejects.toThrow(message);
  expect(fake.charges).toEqual([]);
});

test("text alone needs JSON on SGLang and multipart on vLLM-Omni", async () => {
  const [sglang, vllm] = await Promise.all(["sglang", "vllm-omni"].map((flavour) => gateway({ flavour })));
  await expect(sglang.videos.create({ prompt })).rejects.toThrow(OpenAI.BadRequestError);
  expect((await sglang.fake.call("/v1/videos", { prompt })).status).toBe(200);
  expect(await sglang.fake.json("/v1/videos/nobody")).toEqual({ detail: "Video nobody not found" });
  expect((await vllm.fake.call("/v1/videos", { prompt })).status).toBe(400);
  expect(Object.keys(await vllm.videos.create({ prompt }))).toEqual(["id", "status", "created_at"]);
});

test.each(["litellm", "new-api"])("%s has no list", async (flavour) => {
  const { videos } = await gateway({ flavour });
  await expect(videos.list()).rejects.toThrow(OpenAI.NotFoundError);
});

test("the closed service lists Sora and answers an empty 404", async () => {
  const { fake, sdk } = await gateway({ flavour: "closed" });
  expect((await sdk.models.list()).data[0].id).toBe("sora-2");
  const reply = await fake.call("/v1/videos", { prompt });
  expect([reply.status, await reply.text(), fake.charges]).toEqual([404, "", []]);
});

test.each([
  ["openai", "overload", { status: 503, code: "server_is_overloaded" }],
  ["litellm", "no-credit", { status: 400, type: "budget_exceeded" }],
  ["new-api", "no-credit", { status: 403, code: "insufficient_user_quota" }],
])("the SDK reads %s's %s, which costs nothing", async (flavour, kind, error) => {
  const { fake, videos } = await gateway({ flavour });
  fake.inject("submit", { kind });
  await expect(videos.create({ prompt })).rejects.toMatchObject(error);
  expect(fake.charges).toEqual([]);
});
