import { existsSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { connect, VIDEO } from "./sats4ai-client.ts";

const COMPAT = new URL("../../../../shared/compat/mcp-jobs.json", import.meta.url);
const base64 = Buffer.from("PK a file").toString("base64");
const BOOK = { epubBase64: base64, fileName: "voyage.epub" };
const CALL = { phoneNumber: "+15555550100", task: "Book a table" };

const download = async (url: string | URL) => Buffer.from(await (await fetch(url)).arrayBuffer());

describe.each([
  ["old", ["queued", "processing", "completed"], "audioUrl"],
  ["new", ["IN_PROGRESS", "IN_PROGRESS", "COMPLETED"], "url"],
] as const)("the %s generation", (generation, words, audioField) => {
  test("spells statuses its own way, and withholds the result until the end", async () => {
    const { fake, call, buy } = await connect({ generation, renderMs: Infinity });
    const job = await buy("generate_video");
    expect(await call("get_job_result", job)).toHaveProperty("error_code");
    for (const [index, state] of (["queued", "running", "succeeded"] as const).entries()) {
      fake.tasks.setState(job.requestId, state);
      expect(await call("check_job_status", job)).toEqual({ ...job, status: words[index] });
    }
  });

  test.each([
    ["generate_video", VIDEO, "video", "videoUrl", "ftyp"],
    ["animate_image", { ...VIDEO, imageBase64: base64 }, "video-image", "videoUrl", "ftyp"],
    ["generate_3d_model", { prompt: "A kite" }, "image-3d", "modelUrl", "glTF"],
    ["epub_to_audiobook", BOOK, "epub-audiobook", audioField, "\xff\xfb"],
    ["translate_epub", { ...BOOK, targetLanguage: "de" }, "translate-epub", "url", "PK"],
  ])("%s ends in a file", async (tool, args, jobType, field, magic) => {
    const { fake, call, buy } = await connect({ generation });
    const job = await buy(tool, args);
    const bytes = await download((await call("get_job_result", job))[field]);
    expect(job.jobType).toBe(jobType);
    expect(bytes.toString("latin1", 0, 8)).toContain(magic);
    expect(fake.charges.map(({ results }) => bytes.equals(results[0]?.bytes() ?? Buffer.of()))).toEqual([
      true,
    ]);
  });
});

test("a 3D model's lengths agree with its bytes, also behind a relative URL", async () => {
  const { fake, call, buy } = await connect({ relativeUrls: true });
  const { modelUrl } = await call("get_job_result", await buy("generate_3d_model", { imageBase64: base64 }));
  expect(modelUrl).toMatch(/^\/uploads\//);
  const glb = await download(new URL(modelUrl, fake.url));
  const jsonEnd = 20 + glb.readUInt32LE(12);
  expect(glb.readUInt32LE(8)).toBe(glb.length);
  expect(jsonEnd % 4).toBe(0);
  expect(JSON.parse(glb.toString("utf8", 20, jsonEnd)).buffers).toEqual([
    { byteLength: glb.length - jsonEnd - 8 },
  ]);
});

test("a transcript is as long as asked, and can be held for one fetch only", async () => {
  const { call, buy } = await connect({ transcriptSeconds: 10_801, forgetTranscripts: true });
  const job = await buy("transcribe_audio", { audioBase64: base64, language: "de" });
  const { segments, language } = await call("get_job_result", job);
  expect([language, segments.length, segments.at(-1).end]).toEqual(["de", 2701, 10_801]);
  expect(await call("get_job_result", job)).toHaveProperty("error_code");

  const translation = await buy("transcribe_translate", { audioBase64: base64, targetLanguage: "fr" });
  expect((await call("get_job_result", translation)).translatedText).toMatch(/^\[fr\] /);
});

test("an audiobook reports progress by chapter, and can have an annexe", async () => {
  const { fake, call, buy } = await connect({ renderMs: Infinity, audiobookAnnexe: true });
  const job = await buy("epub_to_audiobook", BOOK);
  const chapters = (status: string) => [{ status }, { status }, { status }];
  expect(await call("check_job_status", job)).toMatchObject({
    progress: 0,
    chapterProgress: chapters("pending"),
  });
  fake.tasks.finish();
  expect(await call("check_job_status", job)).toMatchObject({
    progress: 100,
    chapterProgress: chapters("completed"),
  });
  expect(String(await download((await call("get_job_result", job)).annexeUrl))).toMatch(/^%PDF/);
});

test("a call that needs confirming rings only once it is confirmed", async () => {
  const { fake, call, buy } = await connect({ confirmCalls: true });
  const { state, sessionId, questions } = await buy("ai_call", CALL);
  expect([state, fake.charges.length]).toEqual(["pending_confirm", 0]);
  const { call_id } = await call("confirm_ai_call", { sessionId, answers: { [questions[0]]: "Mine" } });
  const { transcript } = await call("get_job_result", { requestId: call_id, jobType: "ai-call" });
  expect(transcript).toContain(CALL.task);
  expect(await call("confirm_ai_call", { sessionId })).toHaveProperty("error_code");
  expect(fake.charges).toHaveLength(1);
});

test("a job that fell back is found only under the type that was returned", async () => {
  const { call, buy } = await connect({ videoFallback: "video-fal-pro" });
  const job = await buy("generate_video");
  expect(await call("check_job_status", job)).toMatchObject({
    status: "COMPLETED",
    jobType: "video-fal-pro",
  });
  expect(await call("check_job_status", { ...job, jobType: "video" })).toHaveProperty("error_code");
});

test("a failed job gives the same refund in all three ways", async () => {
  const { fake, rpc, call, buy } = await connect();
  const job = await buy("generate_video");
  fake.tasks.fail(job.requestId, "Render failed");
  const getResult = () => rpc("tools/call", { name: "get_job_result", arguments: job });

  const { error } = await getResult();
  expect(error).toMatchObject({ message: "Render failed", data: { error_code: "L402_REFUND_ISSUED" } });
  expect(error.data.refund).toMatchObject({
    refund_amount: 1250,
    lnurl_withdraw: expect.stringMatching(/^lnurl1/),
  });
  fake.options.failuresAs = "is-error";
  const { result } = await getResult();
  expect(result.isError).toBe(true);
  expect(JSON.parse(result.content[0].text)).toMatchObject(error.data);
  expect(await call("await_result", job)).toMatchObject({ status: "FAILED", ...error.data });
  expect(await call("check_job_status", job)).toEqual({ ...job, status: "FAILED", error: "Render failed" });
});

test("await_result waits only for a client that accepts a stream", async () => {
  const { fake, post, call, buy } = await connect({ renderMs: Infinity, awaitMs: 1 });
  const job = await buy("generate_video");
  const stream = async () =>
    (
      await post("tools/call", { name: "await_result", arguments: job }, { accept: "text/event-stream" })
    ).text();
  expect(await call("await_result", job)).toEqual({ ...job, status: "IN_PROGRESS" });
  expect(await stream()).toMatch(/notifications\/progress.*timed_out/s);

  fake.options.awaitMs = 60_000;
  const waiting = stream();
  await expect.poll(() => fake.count("await")).toBe(3);
  fake.tasks.finish();
  expect(await waiting).toContain("videoUrl");
});

test("a fault hits only the step that it is aimed at", async () => {
  const { fake, call, paid } = await connect();
  fake.inject("submit", { kind: "drop" });
  const paymentId = await paid("generate_video");
  await expect(call("generate_video", { ...VIDEO, paymentId })).rejects.toThrow();
  fake.inject("poll", { kind: "throttle" });
  const job = { requestId: fake.charges[0]?.id, jobType: "video" };
  expect(await call("get_job_result", job)).toHaveProperty("videoUrl");
  expect(await call("check_job_status", job)).toMatchObject({ error_code: "RATE_LIMITED" });
  expect(fake.requests.map(({ route }) => route)).toEqual(["payment", "submit", "result", "poll"]);
});

test("the endpoint introduces itself, and its tool list can drift", async () => {
  const { fake, rpc } = await connect();
  expect(await rpc("initialize")).toMatchObject({ id: 7, result: { protocolVersion: "2024-11-05" } });
  expect((await rpc("tools/call", { name: "nonesuch" })).error.code).toBe(-32602);
  fake.tools.find(({ name }) => name === "generate_video")?.inputSchema.required?.push("aspect");
  const [video] = (await rpc("tools/list")).result.tools;
  expect(video.inputSchema.required).toEqual(["paymentId", "prompt", "duration", "aspect"]);
});

test("the tool list has the original's arguments", async ({ skip }) => {
  skip(!existsSync(COMPAT), "The list of the original's tools is not present");
  const { fake } = await connect();
  for (const tool of JSON.parse(readFileSync(COMPAT, "utf8")).tools) {
    const { properties = {}, required = [] } =
      fake.tools.find(({ name }) => name === tool.name)?.inputSchema ?? {};
    for (const [name, argument] of Object.entries<{ type: string; required: boolean }>(tool.arguments)) {
      expect(properties[name], `${tool.name}.${name}`).toMatchObject({ type: argument.type });
      expect(required.includes(name), `${tool.name}.${name}`).toBe(argument.required);
    }
  }
});
