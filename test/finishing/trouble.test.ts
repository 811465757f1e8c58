import { rm } from "node:fs/promises";
import { builtSandbox } from "@longhaul/testing/suite";
import { describe, expect, test } from "vitest";
import { batchOf, holdAfterFirst, IMAGES, numbered, onGemini, saved } from "./support.ts";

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
    const { sandbox, fake, ended } = await batchOf(1, () => {}, {}, builtSandbox);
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
    const { sandbox, fake } = await onGemini({}, {}, builtSandbox);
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
