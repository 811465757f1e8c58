import { startAceData } from "@longhaul/fakes/acedata";
import { startGemini } from "@longhaul/fakes/gemini";
import { sampleImage } from "@longhaul/fakes/media";
import { startVideosGateway } from "@longhaul/fakes/videos-gateway";
import { expect, test } from "vitest";
import { ADAPTERS } from "./adapters.ts";
import { model, reply, withFake } from "./support.ts";

test("a temperature that a Gemini model ignores is told, and penalties that it refuses cost nothing", async () => {
  const { sandbox, fake } = await withFake(startGemini());
  const server = await sandbox.start("mcp-gemini-batch");
  const sheet = { inputFile: "rows.csv", dryRun: true };

  expect(await server.fails("batch_process", { ...sheet, config: { presencePenalty: 1 } })).toContain(
    "takes no",
  );
  for (const { text } of [
    await server.call("batch_process", { ...sheet, config: { temperature: 0 } }),
    await server.call("chat", { message: "a kite", temperature: 0 }),
  ])
    expect(text).toContain("ignores temperature");
  const older = { ...sheet, model: "gemini-3.1-flash-lite", config: { temperature: 0 } };
  expect((await server.call("batch_process", older)).text).not.toContain("ignores");
  expect(fake.charges).toHaveLength(1);
});

test.each(["gemini-images-v1beta", "gemini-image-batches-v1beta"])(
  "%s saves the only image, although it is marked as a thought",
  async (name) => {
    const { ask, run } = await withFake(startGemini({ imageScale: 0.1, override: () => "thought-only" }));
    const { state, saved } = await run(ADAPTERS[name].call);
    expect([state, saved.filter((path) => path.endsWith(".png")).length]).toEqual(["succeeded", 1]);
    expect(await ask(ADAPTERS[name].call)).toContain("as a draft");
  },
);

const REGION = /does not serve the region/;

test.each([
  [
    "gemini-text-v1beta",
    reply(400, {
      error: { status: "FAILED_PRECONDITION", message: "User location is not supported for the API use." },
    }),
    REGION,
  ],
  [
    "openai-images-v1",
    reply(403, { error: { message: "Country, region, or territory not supported" } }),
    REGION,
  ],
  [
    "anthropic-messages-v1",
    reply(403, { error: { type: "forbidden", message: "Request not allowed" } }),
    REGION,
  ],
  ["videos-gateway", { kind: "no-credit", code: "quota_not_enough" }, /Top up/],
  [
    "minimax-v2",
    reply(400, {
      error: {
        message:
          "invalid params, TokenPlan or Credit does not currently support MiniMax-H3 series models (2013)",
      },
    }),
    /pay-as-you-go key/,
  ],
  ["minimax-v1", { kind: "no-credit", code: 2056 }, /pay-as-you-go key/],
])("%s gives the right advice for %j", async (name, fault, advice) => {
  const { start, call } = ADAPTERS[name];
  const { fake, run } = await withFake(start({ flavour: "new-api" }));
  fake.inject("submit", fault);
  const { state, error } = await run(call);

  expect([state, error]).toEqual(["failed", expect.stringMatching(advice)]);
  expect(error).not.toMatch(/Check \w+_KEY|billing turned on/);
});

test("a lost H3 task is found in AceDataCloud's list, although that leaves out its request", async () => {
  const { fake, order, current } = await withFake(startAceData({ minimaxTasks: true }));
  fake.inject("submit", { kind: "drop" });
  const id = await order(ADAPTERS["acedata-minimax"].call);

  await expect.poll(async () => (await current(id)).state).toBe("succeeded");
  expect(fake.charges).toHaveLength(1);
});

test.each([
  ["fal-queue", "fal", "demo/motion/v2/image-to-video", "image_url"],
  ["replicate-v1", "replicate", "demo/motion", "image"],
])("%s is given a data URL as a file with an extension", async (name, provider, id, field) => {
  const { fake, run } = await withFake(ADAPTERS[name].start());
  const url = `data:image/png;base64,${Buffer.from(sampleImage("a kite")).toString("base64")}`;
  await run(model(provider, id, { prompt: "a kite", [field]: url }));
  expect(fake.uploads.map(({ filename }) => filename)).toEqual(["inline.png"]);
});

test("a cancel at SGLang does not claim to have stopped the work", async () => {
  const { desk, order, ended } = await withFake(
    startVideosGateway({ flavour: "sglang", renderMs: Infinity }),
  );
  const id = await order(ADAPTERS["videos-gateway"].call);
  await desk.ok("cancel_job", { id });
  expect(await ended(id)).toMatchObject({ state: "cancelled", error: expect.stringContaining("may go on") });
});
