import { sampleImage } from "@longhaul/fakes";
import { startAceData } from "@longhaul/fakes/acedata";
import { startOpenRouter } from "@longhaul/fakes/openrouter";
import { testSandbox } from "@longhaul/testing/suite";
import { HELD, numbered, open, SETUPS } from "@longhaul/video-tools/test-setups";
import { expect, test } from "vitest";

const PNG = sampleImage("frame", { width: 1280, height: 720 });
const CHARACTER = { prompt: "she waves", character_url: "https://clips.invalid/a.mp4" };

const hosted = (fake) => fake.files.link("frame.png", { type: "image/png", bytes: () => PNG });

function* originalCalls(models) {
  for (const model of models) {
    for (const size of ["small", "large"])
      for (const orientation of ["landscape", "portrait"])
        for (const duration of model === "sora-2" ? [10, 15] : [10, 15, 25])
          yield ["generate_video", { model, size, orientation, duration }];
    for (const size of ["720x1280", "1280x720", "1024x1792", "1792x1024"])
      for (const duration of [4, 8, 12]) yield ["generate_video_v2", { model, size, duration }];
  }
}

test.each([
  { ...SETUPS.gateway, models: ["sora-2", "sora-2-pro"] },
  { ...SETUPS.aceSora, models: ["sora-2", "sora-2-pro"] },
  { ...SETUPS.openRouter, models: ["google/veo-3.1"] },
])("$name takes every size, length and orientation of the original", async (setup) => {
  const { fake, ok } = await open(setup, HELD);
  const calls = [...originalCalls(setup.models)];
  await Promise.all(calls.map(([tool, args], index) => ok(tool, { prompt: `take ${index}`, ...args })));
  await expect.poll(() => fake.charges).toHaveLength(calls.length);
});

test("says what it translated for a gateway, and that sora-2 is passed on", async () => {
  const { ok, sent } = await open(SETUPS.gateway);
  const args = { prompt: "a kite", size: "large", orientation: "portrait", duration: 15 };
  const { notices } = await ok("generate_video_async", {
    ...args,
    callback_url: "https://hooks.invalid/done",
  });

  expect(sent()).toEqual([{ model: "sora-2", prompt: "a kite", seconds: "12", size: "720x1280" }]);
  expect(notices.join(" ")).toMatch(
    /2026-09-24.*large was sent as 720x1280.*15 s.*12 s.*callback_url.*Price unknown/,
  );
});

test("sends a gateway's own model no setting that the caller did not give", async () => {
  const { generate, sent } = await open(SETUPS.gateway, { flavour: "litellm" });
  await generate({ model: "wan-2.2" });
  await generate({ model: "wan-2.2", duration: 15, size: "832 X 480" });
  expect(sent()).toEqual([
    { model: "wan-2.2", prompt: "a kite" },
    { model: "wan-2.2", prompt: "a kite", seconds: "15", size: "832x480" },
  ]);
});

test.each(["openai", "litellm", "new-api", "vllm-omni", "sglang"])(
  "makes videos from text, a file and a link on %s",
  async (flavour) => {
    const { sandbox, fake, ok, generate, sent } = await open(SETUPS.gateway, { flavour });
    const animate = (prompt, image) =>
      ok("generate_video_from_image", { prompt, image_urls: [image], wait_seconds: 45 });
    const replies = [
      await generate({ wait_seconds: 45 }),
      await animate("from a file", await sandbox.write("my frame.jpg", PNG)),
      await animate("from a link", hosted(fake)),
    ];

    for (const { job } of replies)
      expect(job).toMatchObject({ state: "succeeded", files: [expect.any(String)] });
    expect(
      sent()
        .slice(-2)
        .map(({ input_reference: file }) => [file.type, file.bytes.length]),
    ).toEqual(Array(2).fill(["image/png", PNG.length]));
    expect(fake.charges).toHaveLength(3);
  },
);

test("passes on a link that it cannot fetch, and refuses a missing file", async () => {
  const { fake, ok, fails, sent } = await open(SETUPS.gateway);
  const link = `${fake.files.url}/files/private.png`;
  expect(
    await fails("generate_video_from_image", { prompt: "a kite", image_urls: ["my frame.jpg"] }),
  ).toContain("does not exist");
  const { notices } = await ok("generate_video_from_image", { prompt: "a kite", image_urls: [link, link] });

  expect(sent()).toMatchObject([{ "input_reference[image_url]": link }]);
  expect(notices.join(" ")).toMatch(/Only the first.*link was passed on/);
});

test("uses a gateway that needs no key, and a video's own address where there is no /content", async () => {
  const { fake, generate } = await open(SETUPS.gateway, { env: { SORA_API_KEY: undefined } });
  const url = fake.tasks.link(fake.tasks.seed());
  const record = { kind: "reply", status: 200, body: { id: "v1", status: "completed", url } };
  fake.decideFaults(({ origin, route }) => {
    if (origin === fake.url) return route === "download" ? { kind: "reply", status: 404 } : record;
  });
  expect((await generate({ wait_seconds: 45 })).job.files).toHaveLength(1);
  expect(fake.requests.filter(({ headers }) => headers.authorization)).toEqual([]);
});

test("does not queue behind a 429 that means an empty balance", async () => {
  const { fake, refused } = await open(SETUPS.gateway);
  fake.inject("submit", {
    kind: "reply",
    status: 429,
    body: { error: { message: "No", code: "insufficient_quota" } },
  });
  expect(await refused()).toContain("Top up");
});

test.each([
  { ...SETUPS.gateway, options: { flavour: "closed" } },
  { ...SETUPS.aceSora, options: { soraDelisted: true } },
])("$name stops at the first 404, with the date and what to set instead", async (setup) => {
  const { fake, fails } = await open(setup, setup.options);
  expect(await fails("generate_videos", { prompts: numbered(50) })).toMatch(
    /2026-09-24.*SORA_BASE_URL.*OPENROUTER_API_KEY/,
  );
  expect(fake.count()).toBe(1);
});

test("tells a user with no provider, or a closed one, that OpenAI's API is gone", async () => {
  const server = await (await testSandbox({ OPENAI_API_KEY: "only-an-openai-key" })).start("mcp-sora");
  expect(await server.fails("sora_generate_video", { prompt: "a kite" })).toMatch(
    /2026-09-24.*SORA_BASE_URL/,
  );
  const { sandbox } = await open(SETUPS.gateway, { flavour: "closed" });
  expect(await sandbox.run("mcp-sora", ["doctor"])).toMatchObject({
    code: 1,
    stdout: expect.stringContaining("2026-09-24"),
  });
});

test("on OpenRouter, defaults to a live model, refuses Sora, and takes the reported cost", async () => {
  const { sandbox, fake, ok, refused, wait, sent } = await open(SETUPS.openRouter, HELD);
  expect(await refused({ model: "sora-2" })).toMatch(/2026-09-24.*google\/veo-3.1-fast/);
  expect(await refused({ duration: 5 })).toContain("4/6/8 s");
  const image_urls = [await sandbox.write("my frame.jpg", PNG)];
  const { job } = await ok("generate_video_from_image", { prompt: "a kite", image_urls, size: "large" });

  expect(job).toMatchObject({ model: "google/veo-3.1-fast", cost: { usd: 0.48, basis: "estimate" } });
  expect(sent()).toMatchObject([
    {
      duration: 4,
      size: "1920x1080",
      frame_images: [{ image_url: { url: expect.stringMatching(/^data:image\/png/) } }],
    },
  ]);
  fake.tasks.finish();
  expect((await wait(job.id)).job.cost).toEqual({ usd: 0.4, basis: "reported" });
});

test("sends AceDataCloud the original's two bodies, but does not default sora-2 to large", async () => {
  const { ok, generate, sent } = await open(SETUPS.aceSora);
  await generate();
  await generate({ model: "sora-2-pro" });
  await ok("generate_video_v2", { prompt: "a kite" });
  expect(sent()).toEqual([
    { model: "sora-2", prompt: "a kite", size: "small", duration: 15, orientation: "landscape", async: true },
    {
      model: "sora-2-pro",
      prompt: "a kite",
      size: "large",
      duration: 15,
      orientation: "landscape",
      async: true,
    },
    { model: "sora-2", prompt: "a kite", size: "1280x720", duration: 4, version: "2.0", async: true },
  ]);
});

test.each([SETUPS.gateway, SETUPS.aceSora])(
  "$name refuses impossible settings as errors, with the valid ones",
  async (setup) => {
    const { fake, refused } = await open(setup);
    expect(await refused({ model: "sora-2", duration: 25 })).toMatch(/25 s.*valid combinations.*4\/8\/12/);
    expect(await refused({ size: "1280x720", orientation: "portrait" })).toContain("not portrait");
    expect(await refused({ size: "huge" })).toMatch(/small.*large/);
    expect(fake.count()).toBe(0);
  },
);

test("takes a character's place in whole seconds, and only where it can be honoured", async () => {
  const { ok, fails, sent } = await open(SETUPS.aceSora);
  const fractions = { ...CHARACTER, character_start: 0.2, character_end: 0.8 };
  expect(await fails("generate_video_with_character", fractions)).toContain("whole seconds");
  await ok("generate_video_with_character", { ...CHARACTER, character_start: 4 });
  expect(sent()).toMatchObject([{ character_start: 4, character_end: 5 }]);
  expect(await (await open(SETUPS.gateway)).fails("generate_video_with_character", CHARACTER)).toContain(
    "only AceDataCloud",
  );
});

test("chooses among several providers by order, model, need and name", async () => {
  const { sandbox, fake, start } = await open(SETUPS.gateway, { flavour: "litellm" });
  const [openRouter, acedata] = [await sandbox.use(startOpenRouter()), await sandbox.use(startAceData())];
  const { ok, generate } = await start();
  await generate();
  await generate({ model: "gemini/veo" });
  await generate({ model: "google/veo-3.1" });
  await generate({ model: "alibaba/wan-2.6", provider: "openrouter" });
  await ok("generate_video_with_character", CHARACTER);

  expect([fake, openRouter, acedata].map(({ charges }) => charges.map(({ model }) => model))).toEqual([
    ["sora-2", "gemini/veo"],
    ["google/veo-3.1", "alibaba/wan-2.6"],
    ["sora-2"],
  ]);
});
