import { once } from "node:events";
import { rm } from "node:fs/promises";
import { createServer } from "node:net";
import { startMinimax } from "@longhaul/fakes/minimax";
import { killRunners } from "@longhaul/testing";
import { describe, expect, onTestFinished, test } from "vitest";
import { expectGone, listed, numbered, onGemini, runnersEver, saved } from "./support.ts";

const IMAGES = "mcp-imagen-batch";

async function batchOf(count, disturb, settings = {}) {
  const { sandbox, fake } = await onGemini(settings);
  const fault = disturb(fake);
  const server = await sandbox.start(IMAGES);
  const { session_id } = await server.ok("start_image_batch", { prompts: numbered(count) });
  const status = (more = {}) => server.ok("get_batch_status", { session_id, ...more });
  const ended = () => status({ wait_seconds: 45 });
  const waitsFor = (cause) => expect.poll(async () => (await status()).job.waiting?.for).toBe(cause);
  return { sandbox, fake, fault, server, session_id, status, ended, waitsFor };
}

const holdAfterFirst = (fake) => fake.inject("submit", { kind: "hold" }, { skip: 1, times: 10 });

describe("without a network", () => {
  test("a batch waits, says why and since when, and goes on", async () => {
    const { fake, fault, status, ended, waitsFor } = await batchOf(30, holdAfterFirst);
    await expect.poll(() => fault.hits).toBe(10);
    const wentAt = Date.now();
    fake.goOffline();
    fault.clear();
    await waitsFor("network");
    const { job } = await status();
    expect(job).toMatchObject({
      counts: { failed: 0, unknown: 0 },
      note: expect.stringContaining("refused"),
    });
    expect(Date.parse(job.waiting.since)).toBeGreaterThan(wentAt - 1_000);

    await fake.goOnline();
    expect(await ended()).toMatchObject({ status: "succeeded", completed_count: 30 });
    expect(fake.charges).toHaveLength(30);
  });

  test("a server that starts then waits to upload a sheet, at an address that another server has reached", async () => {
    const { sandbox, fake, ended } = await batchOf(1, () => {});
    await ended();
    await sandbox.crash();
    fake.goOffline();

    const server = await sandbox.start("mcp-gemini-batch");
    const { batchName } = await server.ok("batch_process", {
      inputFile: await sandbox.write("rows.csv", "prompt\nrow\n"),
    });
    const status = (more) => server.ok("batch_get_status", { batchName, ...more });
    await expect
      .poll(async () => (await status()).job)
      .toMatchObject({ state: "queued", waiting: { for: "network" } });
    expect((await status({ waitSeconds: 3 })).job.state).toBe("queued");
    await fake.goOnline();
    expect((await status({ autoPoll: true })).job.state).toBe("succeeded");
  });

  test("a request to an address that has never answered fails at once", async () => {
    const { sandbox, fake } = await onGemini();
    fake.goOffline();
    expect(await (await sandbox.start(IMAGES)).fails("start_image_batch", { prompts: numbered(3) })).toMatch(
      /Could not reach.*GOOGLE_GEMINI_BASE_URL.*Nothing was billed/,
    );
  });

  test("unsent work lapses, the runner leaves, and only a retry buys it", async () => {
    const lapsing = { LONGHAUL_LAPSE_MS: "6000", LONGHAUL_MAX_IN_FLIGHT: "1" };
    const hold = (fake) => fake.inject("submit", { kind: "hold" }, { skip: 1 });
    const { sandbox, fake, fault, server, session_id, ended } = await batchOf(5, hold, lapsing);
    await expect.poll(() => fault.hits).toBe(1);
    fake.goOffline();
    fault.clear();
    expect(await ended()).toMatchObject({
      completed_count: 2,
      errors: Array(3).fill(expect.stringContaining("lapsed")),
    });
    await expectGone(runnersEver(sandbox, IMAGES));

    await fake.goOnline();
    await server.ok("retry_image_batch", { session_id });
    expect(await ended()).toMatchObject({ status: "succeeded" });
    expect(fake.charges).toHaveLength(5);
  });
});

describe("at an overloaded provider", () => {
  test("a batch backs off, unbilled, and finishes", async () => {
    const storm = (fake) => fake.inject("submit", { kind: "overload" }, { skip: 20, times: Infinity });
    const { sandbox, fake, fault, status, ended, waitsFor } = await batchOf(120, storm);
    await waitsFor("provider");
    await expect.poll(() => fault.hits).toBeGreaterThan(12);
    expect(await status()).toMatchObject({ completed_count: 20, failed_count: 0, unknown_count: 0 });

    fault.clear();
    expect(await ended()).toMatchObject({ status: "succeeded" });
    expect([fake.charges.length, (await saved(sandbox, ".png")).length]).toEqual([120, 120]);
    expect(fault.hits).toBeLessThan(40);
  });

  test("chat backs off and answers, and says that nothing was billed where the wait would outlast the call", async () => {
    const { sandbox, fake } = await onGemini();
    const server = await sandbox.start("mcp-gemini-batch");
    const storm = fake.inject("submit", { kind: "overload" }, { times: 4 });
    const { cost } = await server.ok("chat", { message: "Hello" });
    expect([storm.hits, fake.charges.length]).toEqual([4, 1]);

    fake.inject("submit", { kind: "overload", retryAfterSeconds: 120 });
    expect(await server.fails("chat", { message: "Hello" })).toMatch(/again in a while\. Nothing was billed/);
    expect((await (await sandbox.start("mcp-jobs")).ok("get_spending")).usd).toBeCloseTo(cost.usd, 5);
  });
});

test.each([{ kind: "zero-quota" }, { kind: "no-credit" }, { kind: "no-credit", code: 429 }])(
  "%j stops a batch at the first request and names billing; a restart buys nothing, and one retry resumes it",
  async (refusal) => {
    const { sandbox, fake } = await onGemini();
    const fault = fake.inject("submit", refusal, { times: Infinity });
    const text = await (await sandbox.start(IMAGES)).fails("start_image_batch", { prompts: numbered(12) });
    expect(text).toMatch(/billing.*Nothing was billed/is);
    expect(fault.hits).toBe(1);
    fault.clear();
    await sandbox.crash();

    const server = await sandbox.start(IMAGES);
    const [session_id] = text.match(/lh_\w+/);
    expect(await server.ok("get_batch_status", { session_id, wait_seconds: 45 })).toMatchObject({
      failed_count: 12,
    });
    expect(fake.charges).toEqual([]);
    await server.ok("retry_image_batch", { session_id });
    expect(await server.ok("get_batch_status", { session_id, wait_seconds: 45 })).toMatchObject({
      completed_count: 12,
    });
  },
);

test("a sheet that was cancelled while it could not be saved is fetched by a retry, and not bought again", async () => {
  const { sandbox, fake } = await onGemini({ LONGHAUL_RECEIPT_MS: undefined }, { batchMs: Infinity });
  const server = await sandbox.start("mcp-gemini-batch");
  const inputFile = await sandbox.write("rows.csv", "prompt\nrow\n");
  const { batchName } = await server.ok("batch_process", { inputFile });
  await expect.poll(() => fake.batches).toHaveLength(1);
  await rm(sandbox.output, { recursive: true });
  await sandbox.write("output", "no longer a folder");
  fake.batches[0].end();
  await expect
    .poll(async () => (await server.ok("batch_get_status", { batchName })).job.waiting?.for)
    .toBe("storage");
  expect((await server.ok("batch_cancel", { batchName })).job.counts).toMatchObject({ cancelled: 1 });

  await rm(sandbox.output);
  expect((await server.ok("batch_retry_failed", { batchName })).job.state).toBe("succeeded");
  expect(fake.charges).toHaveLength(1);
});

test("sends of unknown outcome stop the sending, until a single probe is answered", async () => {
  const errors = (fake) =>
    fake.inject("submit", { kind: "error", status: 502 }, { skip: 1, times: Infinity });
  const oneByOne = { LONGHAUL_MAX_IN_FLIGHT: "1", LONGHAUL_BACKOFF_MS: "100" };
  const { fake, fault, ended, waitsFor } = await batchOf(60, errors, oneByOne);
  await waitsFor("breaker");
  fault.clear();

  expect(await ended()).toMatchObject({ unknown_count: fault.hits, completed_count: 60 - fault.hits });
  expect(fault.hits).toBeLessThan(8);
  expect(fake.charges).toHaveLength(60);
});

describe.skipIf(process.platform === "win32")("a runner", () => {
  test("that is killed twelve times before its connections open loses nothing", async () => {
    const { sandbox } = await onGemini({ LONGHAUL_LEASE_MS: "1000", LONGHAUL_CONFIRM_USD: "1000" });
    const fake = await sandbox.use(startMinimax());
    // A proxy that never opens its tunnels keeps every request at the point of connecting.
    const tunnels = [];
    const proxy = createServer((socket) => tunnels.push(socket.on("error", () => {}).resume()));
    await once(proxy.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => void proxy.close());
    const server = await sandbox.start("mcp-hailuo", {
      env: { HTTP_PROXY: `http://127.0.0.1:${proxy.address().port}` },
    });
    await Promise.all(numbered(30).map((prompt) => server.ok("hailuo_generate_video", { prompt })));

    for (let kills = 0; kills < 12; kills += 1) {
      await expect.poll(() => tunnels.length > 0 && sandbox.runners().length > 0).toBe(true);
      await killRunners(sandbox.home);
      tunnels.length = 0;
    }
    await sandbox.crash();
    await sandbox.start("mcp-hailuo", { env: { LONGHAUL_LEASE_MS: undefined } });
    await expect.poll(() => saved(sandbox, ".mp4")).toHaveLength(30);
    expect(fake.charges).toHaveLength(30);
  });

  test("that is suspended past its leases while ten replies arrive saves them all", async () => {
    const { sandbox, fake, fault, status } = await batchOf(11, holdAfterFirst, { LONGHAUL_LEASE_MS: "2000" });
    await expect.poll(() => fault.hits).toBe(10);
    const [{ pid }] = sandbox.runners();
    process.kill(pid, "SIGSTOP");
    try {
      fault.clear();
      await expect.poll(async () => (await status()).unknown_count).toBe(10);
    } finally {
      process.kill(pid, "SIGCONT");
    }
    await expect.poll(async () => (await listed(sandbox)).items[0].state).toBe("succeeded");
    expect([fake.charges.length, (await saved(sandbox, ".png")).length]).toEqual([11, 11]);
  });
});
