import { readFileSync } from "node:fs";
import { extname } from "node:path";
import { sampleImage, sha256 } from "@longhaul/fakes";
import { describe, expect, test } from "vitest";
import { APP, CALL, hashesOf, type Sats, VIDEO, withSats4Ai } from "./harness.ts";

const image = Buffer.from(sampleImage("A lighthouse"));

const TYPES = [
  {
    jobType: "video",
    tool: "generate_video",
    args: { ...VIDEO, resolution: "2K" },
    sats: 2_000,
    saved: [".mp4"],
  },
  {
    jobType: "video-image",
    tool: "animate_image",
    args: { ...VIDEO, imagePath: "~/my frame.jpg" },
    sats: 1_250,
    saved: [".mp4"],
  },
  {
    jobType: "image-3d",
    tool: "generate_3d_model",
    args: { imageBase64: `data:image/png;base64,${image.toString("base64")}` },
    sats: 1_600,
    saved: [".glb"],
  },
  {
    jobType: "transcription",
    tool: "transcribe_audio",
    args: { audioPath: "~/talk.mp3" },
    sats: 10,
    saved: [".txt", ".srt"],
  },
  {
    jobType: "epub-audiobook",
    tool: "epub_to_audiobook",
    args: { epubPath: "~/tale.txt" },
    sats: 600,
    saved: [".mp3"],
  },
  { jobType: "ai-call", tool: "ai_call", args: CALL, sats: 450, saved: [".txt", ".json"] },
];

describe.each(["old", "new"] as const)("the %s generation", (generation) => {
  test("runs each of the six job types from its invoice to saved files", async () => {
    const { sandbox, fake, server } = await withSats4Ai({ generation, forgetTranscripts: true });
    await sandbox.write("my frame.jpg", image);
    await sandbox.write("talk.mp3", "some speech");
    await sandbox.write("tale.txt", "Once more. ".repeat(6_000).slice(0, 60_000));

    for (const [index, { jobType, tool, args, sats, saved }] of TYPES.entries()) {
      const { requestId, invoice, ...started } = await server.ok<Sats>(tool, args);
      expect(started, tool).toMatchObject({
        status: "queued",
        jobType,
        amountSats: sats,
        job: { state: "awaiting_payment" },
      });
      expect(fake.charges).toHaveLength(index);

      fake.pay(invoice);
      const { job, ...ended } = await server.ok<Sats>("await_result", { requestId });
      expect(ended, tool).toMatchObject({ status: "completed", requestId, jobType });
      expect(job.files.map((path) => extname(path))).toEqual(saved);
      expect(hashesOf(job.files)).toEqual(
        expect.arrayContaining(fake.charges[index]?.results.map(sha256) ?? ["uncharged"]),
      );
    }
    const sent = fake.tasks.all().map(({ order }) => order.args);
    expect(sent[0]?.resolution).toBe("2K");
    expect([sent[1]?.imageBase64, sent[2]?.imageBase64]).toEqual([
      image.toString("base64"),
      image.toString("base64"),
    ]);
    expect(await server.ok("get_spending")).toMatchObject({ usd: 0, sats: 5_910, unpriced: 0 });
  });

  test("reports an audiobook's progress in the four plain words", async () => {
    const { fake, server } = await withSats4Ai({ generation, autoPay: true, renderMs: Infinity });
    const { requestId } = await server.ok<Sats>("epub_to_audiobook", {
      epubBase64: btoa("A tale"),
      fileName: "tale.txt",
    });
    await expect.poll(() => fake.charges).toHaveLength(1);
    fake.tasks.setState(undefined, "running");
    await expect
      .poll(() => server.ok("check_job_status", { requestId }))
      .toMatchObject({
        status: "processing",
        jobType: "epub-audiobook",
        progress: 0,
        chapterProgress: { length: 3 },
      });

    fake.tasks.finish();
    expect(await server.ok("await_result", { requestId })).toMatchObject({
      status: "completed",
      progress: 100,
    });
  });
});

test("follows a job under the type that the service gave it, and fetches a relative link", async () => {
  const { server } = await withSats4Ai({ autoPay: true, videoFallback: "video-fal-pro", relativeUrls: true });
  const { requestId } = await server.ok<Sats>("generate_video", VIDEO);
  expect(await server.ok("await_result", { requestId, jobType: "video" })).toMatchObject({
    status: "completed",
    jobType: "video-fal-pro",
    duration: 5,
  });
});

test("only looks up a job made elsewhere, until its result is asked for", async () => {
  const { sandbox, fake, server } = await withSats4Ai({ forgetTranscripts: true });
  const { id } = fake.tasks.seed({ jobType: "transcribe-translate", args: { targetLanguage: "fr" } });
  const asked = { requestId: id, jobType: "transcribe-translate" };

  expect(await server.ok("check_job_status", { requestId: id })).toMatchObject({
    not_found: [id],
    next: expect.stringContaining("jobType"),
  });
  expect(await server.ok("check_job_status", { ...asked, requestId: "nobody" })).toMatchObject({
    not_found: ["nobody"],
  });
  expect(await server.ok("check_job_status", asked)).toMatchObject({ status: "completed", ...asked });
  expect(await sandbox.files()).toEqual([]);
  const { job, excerpt } = await server.ok<Sats>("get_job_result", { ...asked, waitSeconds: 45 });
  expect(job.files).toHaveLength(3);
  expect(excerpt).toMatch(/^\[fr\]/);
});

test("saves a three-hour transcript whole, and answers with an excerpt", async () => {
  const { server } = await withSats4Ai({ autoPay: true, transcriptSeconds: 3 * 3_600 });
  const { requestId } = await server.ok<Sats>("transcribe_audio", { audioBase64: btoa("speech") });
  const { data, text } = await server.call<Sats>("await_result", { requestId });

  for (const half of [text, JSON.stringify(data)]) {
    expect(half).toContain("This is sentence 1 of");
    expect(half.length).toBeLessThan(2_500);
  }
  const [plain, subtitles] = data.job.files.map((path) => readFileSync(path, "utf8"));
  expect(plain).toMatch(/sentence 2700 of the recording\.$/);
  expect(subtitles).toMatch(/^1\n00:00:00,000 --> 00:00:04,000\nThis is sentence 1 /);
  expect(subtitles).toContain("\n\n2700\n02:59:56,000 --> 03:00:00,000\n");
});

test.each(["rpc-error", "is-error"] as const)(
  "shows the refund of a job that failed as an %s, and never retries it",
  async (failuresAs) => {
    const { sandbox, fake, server } = await withSats4Ai(
      { failuresAs, autoPay: true, renderMs: Infinity },
      {},
      { LOG_LEVEL: "debug" },
    );
    const { requestId, paymentId } = await server.ok<Sats>("generate_video", VIDEO);
    await expect.poll(() => fake.charges).toHaveLength(1);
    fake.inject("result", { kind: "reply", status: 503 }, { times: 4 });
    fake.tasks.fail(undefined, "Render failed");

    const status = await server.call("await_result", { requestId });
    expect(status.data).toMatchObject({
      status: "failed",
      error: expect.stringContaining("Render failed"),
      refund: { refund_amount: 1_250 },
    });
    const link = fake.payments[0]?.refund?.lnurl_withdraw ?? "no refund";
    const deadline = new Date((fake.tasks.all()[0]?.createdAt ?? 0) + 30 * 86_400_000)
      .toISOString()
      .slice(0, 10);
    const replies = [
      status,
      await server.call("check_jobs", { ids: [requestId] }),
      await server.call("generate_video", VIDEO),
    ];
    const shown = [
      ...replies.flatMap(({ text, data }) => [text, JSON.stringify(data)]),
      (await sandbox.run(APP, ["list"])).stdout,
    ];
    for (const text of shown) for (const fact of [link, deadline]) expect(text).toContain(fact);
    expect(fake.payments).toHaveLength(1);
    expect(fake.count("submit")).toBe(1);
    for (const secret of [link, paymentId]) expect(server.output.stderr).not.toContain(secret);
  },
);

test("keeps the refund of a call that fails at once, and waits out a rate limit", async () => {
  const { fake, server } = await withSats4Ai({ autoPay: true });
  fake.inject("submit", {
    kind: "reply",
    status: 200,
    body: {
      jsonrpc: "2.0",
      id: 1,
      error: {
        code: -32603,
        message: "Slow down",
        data: { error_code: "RATE_LIMITED", retry_after_seconds: 0.1 },
      },
    },
  });
  fake.failNextSubmit({ code: "L402_UPSTREAM_FAILED", refund: true });
  const { requestId } = await server.ok<Sats>("generate_video", VIDEO);

  expect(await server.ok("await_result", { requestId })).toMatchObject({
    status: "failed",
    refund: { status: "pending", lnurl_withdraw: expect.stringMatching(/^lnurl1/i) },
  });
  expect(fake.count("submit")).toBe(2);
});

test("never sends a paid call again whose reply was lost", async () => {
  const { fake, server } = await withSats4Ai({ autoPay: true });
  fake.inject("submit", { kind: "drop" });
  const { requestId, paymentId } = await server.ok<Sats>("generate_video", VIDEO);

  expect(await server.ok("await_result", { requestId })).toMatchObject({
    job: { state: "unknown" },
    paymentId,
  });
  expect(await server.ok("generate_video", VIDEO)).toMatchObject({ requestId, repeated: true });
  expect(fake.count("submit")).toBe(1);
});

test("has doctor name the arguments that differ from the service's list", async () => {
  const { sandbox, fake } = await withSats4Ai();
  expect((await sandbox.run(APP, ["doctor"])).stdout).toContain("our arguments match");

  const schema = fake.tools.find(({ name }) => name === "epub_to_audiobook")?.inputSchema ?? {};
  const { voice: narrator = {}, ...kept } = schema.properties ?? {};
  Object.assign(schema, { properties: { ...kept, narrator, pitch: narrator }, required: ["narrator"] });
  fake.tools.splice(
    fake.tools.findIndex(({ name }) => name === "ai_call"),
    1,
  );
  const { stdout } = await sandbox.run(APP, ["doctor"]);
  for (const drift of [
    "epub_to_audiobook does not take voice",
    "now requires narrator",
    "also takes pitch",
    "ai_call is not listed",
  ])
    expect(stdout).toContain(drift);
});

test("calls a transcript expired when its one reply was lost on the way", async () => {
  const { fake, server } = await withSats4Ai({ autoPay: true, forgetTranscripts: true });
  fake.inject("result", { kind: "drop" });
  const { requestId } = await server.ok<Sats>("transcribe_audio", { audioBase64: btoa("speech") });
  expect(await server.ok("await_result", { requestId })).toMatchObject({
    job: { state: "expired" },
    error: expect.stringContaining("no longer held"),
  });
});
