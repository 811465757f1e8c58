import { readFile } from "node:fs/promises";
import { extname } from "node:path";
import { startFal } from "@longhaul/fakes/fal";
import { startGemini } from "@longhaul/fakes/gemini";
import { sampleImage } from "@longhaul/fakes/media";
import { startMinimax } from "@longhaul/fakes/minimax";
import { startOpenAi } from "@longhaul/fakes/openai";
import { startReplicate } from "@longhaul/fakes/replicate";
import { startVideosGateway } from "@longhaul/fakes/videos-gateway";
import { describe, expect, test } from "vitest";
import { ADAPTERS } from "./adapters.ts";
import { ALWAYS, model, reply, withFake, withoutPauses } from "./support.ts";

const { call: VIDEO } = ADAPTERS["minimax-v2"];
const { call: GATEWAY } = ADAPTERS["videos-gateway"];
const extensionsOf = ({ saved }) => saved.map((path) => extname(path)).sort();

describe("a download", () => {
  test.each([
    ["Too many requests", "text/plain"],
    ["<html>Sign in</html>", "video/mp4"],
    ['{"error":"not ready"}', "application/octet-stream"],
    ['<?xml version="1.0"?><Error><Code>SlowDown</Code></Error>', "application/xml"],
    ["\0".repeat(5_000), "video/mp4"],
  ])("that is no video, case %#, is fetched again", async (body, type) => {
    const { fake, run } = await withFake(startMinimax());
    fake.inject("download", reply(200, body, { "content-type": type }), { times: 3 });
    const { state, saved } = await run(VIDEO);

    expect([state, saved.length, fake.charges.length]).toEqual(["succeeded", 1, 1]);
    expect((await readFile(saved[0])).equals(fake.charges[0].results[0].bytes())).toBe(true);
  });

  test("that was given up is fetched by a repeat, free of charge", async () => {
    const { fake, run } = await withFake(startMinimax());
    fake.inject("download", reply(400), ALWAYS);
    expect(await run(VIDEO)).toMatchObject({ state: "failed", error: expect.stringContaining("Repeating") });
    fake.clearFaults();

    expect([(await run(VIDEO)).state, fake.charges.length]).toEqual(["succeeded", 1]);
  });

  test("that still fails is bought again by a retry", async () => {
    const { fake, desk, run, ended } = await withFake(startMinimax());
    fake.decideFaults(({ route, path }) =>
      route === "download" && path.includes(fake.charges[0].id) ? reply(400) : undefined,
    );
    const { id, state } = await run([
      "mcp-hailuo",
      "hailuo_generate_videos",
      { prompts: ["a kite", "a canoe"] },
    ]);
    await desk.ok("retry_job", { id });

    expect([state, (await ended(id)).state, fake.charges.length]).toEqual(["partial", "succeeded", 3]);
  });

  test("outlasts an outage of its host for longer than a bad link, but not for ever", async () => {
    // As many tries as fit in this time at the longest pause, which is 120 ms here.
    const { fake, run } = await withFake(startMinimax(), { LONGHAUL_LAPSE_MS: "3600" });
    fake.inject("download", reply(503, undefined, withoutPauses), ALWAYS);

    expect(await run(VIDEO)).toMatchObject({ state: "failed", error: expect.stringContaining("HTTP 503") });
    expect(fake.count("download")).toBe(30);
  });
});

describe("a hub's output", () => {
  const png = (kit, name) =>
    kit.files.link(`${name}.png`, { type: "image/png", bytes: () => sampleImage(name) });

  /** `outputOf` gives the output as JSON text, so that it can hold what JavaScript cannot. */
  async function predict(outputOf) {
    const { fake, run } = await withFake(startReplicate());
    const record = `{"id":"p1","status":"succeeded","output":${outputOf(fake)}}`;
    fake.inject("poll", reply(200, record), ALWAYS);
    const job = await run(model("replicate", "demo/sketch"));
    const json = job.saved.find((path) => path.endsWith(".json"));
    return { ...job, json: json && (await readFile(json, "utf8")) };
  }

  test.each(["null", '""', "[]", "{}", "[null]", '["", " "]', '{"video":null,"seed":7,"prompt":"a kite"}'])(
    "of %s is no success",
    async (output) => {
      expect(await predict(() => output)).toMatchObject({ state: "failed", saved: [] });
    },
  );

  test.each([
    '{"objects":[]}',
    '["cat","dog"]',
    "0",
    "false",
    '{"seed":18446744073709551615,"id":"a \\"12345678901234567"}',
  ])("of %s is kept exactly", async (output) => {
    const { state, json } = await predict(() => output);
    expect([state, json.replace(/\n *|(?<=:) /g, "")]).toEqual(["succeeded", output]);
  });

  test("of a link and a caption gives the file, and keeps the caption", async () => {
    const job = await predict((fake) => JSON.stringify([png(fake, "kite"), "A red kite"]));
    expect([job.state, extensionsOf(job), JSON.parse(job.json)[1]]).toEqual([
      "succeeded",
      [".json", ".png"],
      "A red kite",
    ]);
  });

  test("has its other files saved when one is gone", async () => {
    const job = await predict((fake) =>
      JSON.stringify([`${fake.files.url}/files/gone.png`, png(fake, "kite")]),
    );
    expect([job.state, extensionsOf(job)]).toEqual(["expired", [".json", ".png"]]);
  });

  test("may be a drawing under the name of another format", async () => {
    const bytes = () => Buffer.from('<?xml version="1.0"?>\n<svg xmlns="http://www.w3.org/2000/svg"/>');
    const job = await predict((fake) =>
      JSON.stringify(fake.files.link("a.webp", { type: "image/webp", bytes })),
    );
    expect(extensionsOf(job)).toEqual([".svg"]);
  });

  test.each([
    [{ has_nsfw_concepts: [false, true] }, [expect.stringContaining("has_nsfw_concepts.1.")]],
    [{ has_nsfw_concepts: [false], partial: false, error: null }, []],
  ])("with %j has its flags told", async (flags, expected) => {
    const { fake, ask, run } = await withFake(startFal());
    fake.inject("result", { kind: "alter", change: (body) => ({ ...body, ...flags }) }, ALWAYS);
    const { state, said } = await run(ADAPTERS["fal-queue"].call);
    expect(state).toBe("succeeded");
    for (const text of [said, await ask(ADAPTERS["fal-queue"].call)])
      expect(text.match(/The model flagged.*/g) ?? []).toEqual(expected);
  });

  test("that is flagged in a table is named in its status and in its row", async () => {
    const { fake, run } = await withFake(startFal());
    fake.inject(
      "result",
      { kind: "alter", change: (body) => ({ ...body, has_nsfw_concepts: [true] }) },
      ALWAYS,
    );
    const steps = [
      { name: "art", provider: "fal", model: "demo/sketch/fast", input: { prompt: "{{text}}" } },
    ];
    const { state, said } = await run(["mcp-jobs", "run_table", { inputFile: "rows.csv", steps }]);
    expect(state).toBe("succeeded");
    expect(said).toContain("Row 1, art: The model flagged");
    expect(said).toMatch(/succeeded,.*art: The model flagged/);
  });
});

describe("a failure", () => {
  const WHY = "CUDA out of memory";

  test.each([
    ["vLLM-Omni", () => startVideosGateway({ flavour: "vllm-omni", renderMs: Infinity }), GATEWAY],
    ["LiteLLM", () => startVideosGateway({ flavour: "litellm", renderMs: Infinity }), GATEWAY],
    ["fal", () => startFal({ bareErrors: true, renderMs: Infinity }), ADAPTERS["fal-queue"].call],
  ])("at %s ends the job, with the reason", async (_name, start, call) => {
    const { fake, order, ended } = await withFake(start());
    const id = await order(call);
    fake.tasks.fail(undefined, WHY);
    expect(await ended(id)).toMatchObject({ state: "failed", error: expect.stringContaining(WHY) });
  });

  test("that a gateway notes on a completed video ends it at the first download, unless the video is there", async () => {
    const { fake, run } = await withFake(startVideosGateway());
    fake.inject("poll", { kind: "alter", change: (body) => ({ ...body, error: { message: WHY } }) }, ALWAYS);
    fake.inject("download", reply(404));

    expect(await run(GATEWAY)).toMatchObject({ state: "failed", error: expect.stringContaining(WHY) });
    expect((await run([...GATEWAY.slice(0, 2), { prompt: "a canoe" }])).state).toBe("succeeded");
  });

  test("for a path that a fal app lacks blames the model's id", async () => {
    const { run } = await withFake(startFal());
    expect(await run(model("fal", "demo/sketch/slow"))).toMatchObject({
      state: "failed",
      error: expect.stringMatching(/Path \/slow not found.*model's id/),
    });
  });

  test("of the poll itself ends no job, but does not defeat a cancel", async () => {
    const { fake, desk, order, current, ended } = await withFake(startVideosGateway());
    const outage = fake.inject("poll", reply(500, { status: "failed", error: "busy" }), ALWAYS);
    const id = await order(GATEWAY);
    await expect.poll(() => outage.hits).toBeGreaterThan(2);
    expect((await current(id)).state).toBe("running");

    await desk.call("cancel_job", { id });
    expect((await ended(id)).state).toBe("cancelled");
  });
});

test("a Gemini result that is gone before its first save is called expired, and is not bought again", async () => {
  const { sandbox, fake, run } = await withFake(startGemini());
  fake.inject("download", reply(404), ALWAYS);
  const [first, repeat] = [
    await run(ADAPTERS["gemini-batch-v1beta"].call),
    await run(ADAPTERS["gemini-batch-v1beta"].call),
  ];
  const server = await sandbox.start("mcp-gemini-batch");

  expect(first.said).toContain("no longer has the result");
  expect(await server.ok("batch_get_status", { batchName: first.id })).toMatchObject({
    state: "JOB_STATE_EXPIRED",
  });
  expect([repeat.id, fake.charges.length]).toEqual([first.id, 1]);
});

test("a batch that found OpenAI's queue full is bought by a retry", async () => {
  const { fake, desk, run, ended } = await withFake(startOpenAi({ queueTokens: 1 }));
  const { id, said } = await run(ADAPTERS["openai-chat-batch-v1"].call);
  expect([said, fake.charges]).toEqual([expect.stringContaining("retry once"), []]);

  fake.options.queueTokens = undefined;
  await desk.ok("retry_job", { id });
  expect([(await ended(id)).state, fake.charges.length]).toEqual(["succeeded", 1]);
});
