import { rm } from "node:fs/promises";
import { sampleImage, sampleVideo } from "@longhaul/fakes";
import { startAceData } from "@longhaul/fakes/acedata";
import { HELD, open, SETUPS } from "@longhaul/video-tools/test-setups";
import { expect, test } from "vitest";

const PNG = sampleImage("frame");
const DATA_URL = `data:image/png;base64,${Buffer.from(PNG).toString("base64")}`;
const LINK = "https://images.invalid/a.png";

const inside200 = (status_code, more = {}) => ({
  kind: "reply",
  status: 200,
  body: { ...more, base_resp: { status_code, status_msg: "as MiniMax puts it" } },
});

test("prices the settings that it sends, defaults included, and holds them to a cap", async () => {
  const { generate, refused, sent } = await open(SETUPS.h3, { env: { LONGHAUL_DAILY_BUDGET_USD: "1" } });
  expect((await generate()).job).toMatchObject({
    model: "MiniMax-H3",
    cost: { usd: 0.4, basis: "estimate" },
  });
  expect((await generate({ model: "minimax-hailuo-2.3", duration: 10 })).job.cost.usd).toBe(0.56);
  expect(await refused({ prompt: "one too many" })).toContain("cap of $1.00");
  expect(sent()).toMatchObject([
    { model: "MiniMax-H3", resolution: "768P", duration: 5, ratio: "16:9" },
    { model: "MiniMax-Hailuo-2.3", resolution: "768P", duration: 10 },
  ]);
});

test("counts reference video and extra images in the estimate, or calls the price unknown", async () => {
  const { generate } = await open(SETUPS.h3);
  const cost = async (args) => (await generate({ ...args, dry_run: true })).quote.cost;
  expect((await cost({ reference_image_urls: Array(7).fill(LINK) })).usd).toBe(0.48);
  expect((await cost({ reference_video_urls: [LINK], resolution: "2k" })).usd).toBe(2.6);
  expect(await cost({ model: "MiniMax-H3-Max", reference_video_urls: [LINK] })).toEqual({ basis: "unknown" });
});

test("refuses impossible requests before purchase, with what is valid", async () => {
  const { fake, refused, fails } = await open(SETUPS.h3);
  const hailuo = { model: "MiniMax-Hailuo-2.3" };
  const frames = { prompt: "a kite", first_image_url: LINK, last_image_url: LINK };

  expect(await refused({ ...hailuo, resolution: "1080P", duration: 10 })).toMatch(
    /768P for 10 s.*1080P for 6 s/,
  );
  expect(await refused({ model: "MiniMax-Hailuo-2.3-Fast" })).toMatch(/needs first frame.*768P for 6 s/);
  expect(await refused({ model: "MiniMax-Hailuo-02", resolution: "512P" })).toContain("first frame only");
  expect(await refused({ model: "MiniMax-H3-Max", duration: 4 })).toContain("5 to 15 s");
  expect(await refused({ ratio: "adaptive" })).toContain("16:9, 9:16");
  expect(await refused({ ...hailuo, ratio: "9:16" })).toContain("only 16:9");
  expect(await refused({ ...hailuo, reference_image_urls: [LINK] })).toContain("MiniMax-H3");
  expect(await refused({ ...hailuo, prompt: "x".repeat(2_001) })).toContain("2000 at most");
  expect(await refused({ model: "minimax-i2v" })).toContain("hailuo_generate_video_from_image");
  expect(await fails("generate_video_from_image", { ...frames, ...hailuo })).toContain("last frame");
  const mixed = { prompts: ["a kite"], first_image_url: LINK, reference_image_urls: [LINK] };
  expect(await fails("generate_videos", mixed)).toContain("cannot be mixed");
  expect(fake.count()).toBe(0);
});

test.each(["minimax-t2v", "minimax-i2v", "minimax-i2v-director"])(
  "takes %s as an alias, and says so",
  async (model) => {
    const { ok, sent } = await open(SETUPS.h3);
    const { notices } = await ok("generate_video_from_image", {
      prompt: "a kite",
      first_image_url: LINK,
      model,
    });
    expect(notices).toEqual([`${model} is an alias of MiniMax-Hailuo-2.3.`]);
    expect(sent()).toMatchObject([{ model: "MiniMax-Hailuo-2.3", first_frame_image: LINK }]);
  },
);

test("sends local media as each version of the API needs it, and knows a file by its content", async () => {
  const { sandbox, ok, generate, sent } = await open(SETUPS.h3);
  const path = await sandbox.write("my frame.jpg", PNG);
  const animate = (args) =>
    ok("generate_video_from_image", { prompt: "a kite", first_image_url: path, ...args });
  await animate({ last_image_url: LINK });
  await animate({ model: "MiniMax-Hailuo-02", last_image_url: path });
  await generate({ reference_video_urls: [await sandbox.write("clip.mp4", sampleVideo("clip"))] });

  expect(sent()[0].content.slice(1)).toEqual([
    { type: "image_url", image_url: { url: DATA_URL }, role: "first_frame" },
    { type: "image_url", image_url: { url: LINK }, role: "last_frame" },
  ]);
  expect(sent()[1]).toMatchObject({ first_frame_image: DATA_URL, last_frame_image: DATA_URL });
  expect(sent()[2].content[1]).toMatchObject({
    role: "reference_video",
    video_url: { url: expect.stringMatching(/^data:video\/mp4/) },
  });
  await rm(path);
  expect((await animate({ first_image_url: DATA_URL, last_image_url: LINK })).repeated).toBe(true);
});

test("refuses media that is missing, of the wrong kind or too large before purchase", async () => {
  const { sandbox, fake, fails, refused } = await open(SETUPS.h3);
  const animate = (first_image_url, model) =>
    fails("generate_video_from_image", { prompt: "a kite", first_image_url, model });
  const large = await sandbox.write("large.png", Buffer.concat([PNG], 25e6));

  expect(await animate("my frame.jpg")).toContain("does not exist");
  expect(await animate(await sandbox.write("notes.png", "not an image"))).toContain("JPEG, PNG or WebP");
  expect(await animate(large, "MiniMax-Hailuo-2.3")).toContain("limit of 20 MB");
  expect(await refused({ reference_image_urls: [large, large] })).toContain("may hold 64 MB");
  expect(fake.count()).toBe(0);
});

test("reads v1's errors inside HTTP 200 on create", async () => {
  const { fake, refused, generate } = await open(SETUPS.hailuo);
  fake.inject("submit", inside200(1008));
  expect(await refused()).toMatch(/1008.*Top up.*Nothing was billed/);
  fake.inject("submit", inside200(1026));
  expect(await refused()).toContain("as MiniMax puts it (1026)");
  fake.inject("submit", inside200(1001));
  expect((await generate()).state).toBe("unknown");
});

test.each([1002, 1004])("keeps a paid job through code %i on a poll, and shows the cause", async (code) => {
  const { fake, generate, look, wait } = await open(SETUPS.hailuo);
  const fault = fake.inject("poll", inside200(code), { times: Infinity });
  const { task_id } = await generate();
  await expect
    .poll(async () => (await look(task_id)).job)
    .toMatchObject({ state: "running", note: expect.stringContaining(`(${code})`) });
  fault.clear();
  expect((await wait(task_id)).state).toBe("succeeded");
});

test.each(["Fail", "Failed", "failed"])("reads %s as a failure", async (status) => {
  const { fake, generate } = await open(SETUPS.hailuo, HELD);
  fake.inject("poll", inside200(0, { status }));
  expect((await generate({ wait_seconds: 45 })).state).toBe("failed");
});

test("keeps every digit of an id that comes as a JSON number", async () => {
  const { fake, generate } = await open(SETUPS.h3);
  fake.inject("submit", { kind: "reply", status: 200, body: '{"task_id": 400000000000000001}' });
  expect((await generate()).job.provider_id).toBe("400000000000000001");
});

test.each([SETUPS.h3, SETUPS.hailuo])(
  "$name names the host and the region setting when the key is refused",
  async (setup) => {
    const { fake, refused } = await open(setup, { env: { MINIMAX_API_KEY: "other-region-key" } });
    const text = await refused();
    for (const part of [new URL(fake.url).host, "region", "MINIMAX_API_HOST", "api.minimax.cn"])
      expect(text).toContain(part);
    expect(fake.count()).toBe(1);
  },
);

test.each([
  { how: "refuses it", status: 400, body: undefined },
  { how: "finds nothing by it", status: 200, body: { items: [], total: 0 } },
])("polls one by one where v2's list is given several ids and $how", async ({ status, body }) => {
  const { fake, ok, wait } = await open(SETUPS.h3, HELD);
  const { task_id } = await ok("generate_videos", { prompts: ["a", "b", "c"] });
  let batches = 0;
  fake.decideFaults(({ query }) =>
    query.has("filter.task_ids") && ++batches ? { kind: "reply", status, body } : undefined,
  );
  await expect.poll(() => batches).toBeGreaterThan(0);
  fake.tasks.finish();
  expect((await wait(task_id)).state).toBe("succeeded");
});

test("prefers MiniMax, and uses AceDataCloud when told to", async () => {
  const { sandbox, fake, start } = await open(SETUPS.h3);
  const acedata = await sandbox.use(startAceData());
  const { generate } = await start();
  await generate({ model: "minimax-t2v" });
  await generate({ provider: "acedata", callback_url: "https://hooks.invalid/done" });
  const h3 = await generate({ provider: "acedata", model: "MiniMax-H3", duration: 7, wait_seconds: 45 });

  expect(fake.charges.map(({ model }) => model)).toEqual(["MiniMax-Hailuo-2.3"]);
  expect(acedata.charges.map(({ model }) => model)).toEqual(["minimax-t2v", "MiniMax-H3"]);
  expect(acedata.requests[0].body.callback_url).toBe("https://hooks.invalid/done");
  expect(h3.job).toMatchObject({ state: "succeeded", cost: { basis: "unknown" } });
});

test("refuses on AceDataCloud's Hailuo route what it cannot honour", async () => {
  const { sandbox, ok, fails, refused, sent } = await open(SETUPS.aceHailuo);
  const local = { prompt: "a kite", first_image_url: await sandbox.write("my frame.png", PNG) };
  expect(await refused({ duration: 10 })).toContain("MiniMax-H3");
  expect(await fails("generate_video_from_image", local)).toContain("only public URLs");
  await ok("generate_video_from_image", { ...local, first_image_url: LINK });
  expect(sent()).toEqual([
    { action: "generate", model: "minimax-i2v", prompt: "a kite", first_image_url: LINK, async: true },
  ]);
});

test("follows the models file for a new model and a retired one, and lists them", async () => {
  const { sandbox, start } = await open(SETUPS.h3);
  const models = [
    { id: "MiniMax-H4", offers: [{ resolutions: ["4K"], seconds: [20], usdPerSecond: 0.2 }] },
    { id: "MiniMax-H3-Lite", retires: { on: "2026-01-31", successor: "MiniMax-H4" } },
  ];
  const LONGHAUL_MODELS_FILE = await sandbox.write("models.json", JSON.stringify({ "minimax-v2": models }));
  const { generate, refused, call } = await start({ env: { LONGHAUL_MODELS_FILE } });

  expect((await generate({ model: "MiniMax-H4", dry_run: true })).quote.cost.usd).toBe(4);
  expect(await refused({ model: "MiniMax-H3-Lite" })).toMatch(/2026-01-31.*MiniMax-H4/);
  expect((await call("list_models")).text).toContain("MiniMax-H4 on minimax: 4K for 20 s ($0.20 a second)");
});
