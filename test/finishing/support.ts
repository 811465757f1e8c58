import { readFileSync } from "node:fs";
import { startGemini } from "@longhaul/fakes/gemini";
import { isRunning } from "@longhaul/testing";
import { testSandbox } from "@longhaul/testing/suite";
import { expect } from "vitest";

/** A fiftieth of the usual back-off, and a runner that leaves as soon as it is done. */
export const QUICK = { LONGHAUL_BACKOFF_MS: "10", LONGHAUL_RECEIPT_MS: "500", LONGHAUL_LINGER_MS: "1" };

export const numbered = (count) => Array.from({ length: count }, (_, index) => `kite ${index + 1}`);

export async function onGemini(settings = {}, options = {}, openSandbox = testSandbox) {
  const sandbox = await openSandbox({ ...QUICK, LONGHAUL_CONFIRM_USD: "100", ...settings });
  const fake = await sandbox.use(startGemini({ imageScale: 0.05, ...options }));
  return { sandbox, fake };
}

export const saved = async (sandbox, extension) =>
  (await sandbox.files()).filter((path) => path.endsWith(extension));

/** Reads the ledger with a command that starts no runner. */
export async function listed(sandbox) {
  return JSON.parse((await sandbox.run("mcp-jobs", ["list", "--json"])).stdout);
}

/** Every runner of this app that has ever started in the sandbox, by its log. */
export function runnersEver(sandbox, app) {
  const lines = readFileSync(`${sandbox.home}/background/${app}.log`, "utf8").trimEnd().split("\n");
  return lines
    .map((line) => JSON.parse(line))
    .filter(({ message }) => message.includes("has started"))
    .map(({ pid }) => pid);
}

export async function expectGone(pids) {
  expect(pids).not.toEqual([]);
  for (const pid of pids) await expect.poll(() => isRunning(pid)).toBe(false);
}

export const IMAGES = "mcp-imagen-batch";

export async function batchOf(count, disturb, settings = {}, openSandbox = testSandbox) {
  const { sandbox, fake } = await onGemini(settings, {}, openSandbox);
  const fault = disturb(fake);
  const server = await sandbox.start(IMAGES);
  const { session_id } = await server.ok("start_image_batch", { prompts: numbered(count) });
  const status = (more = {}) => server.ok("get_batch_status", { session_id, ...more });
  const ended = () => status({ wait_seconds: 45 });
  const waitsFor = (cause) => expect.poll(async () => (await status()).job.waiting?.for).toBe(cause);
  return { sandbox, fake, fault, server, session_id, status, ended, waitsFor };
}

export const holdAfterFirst = (fake) => fake.inject("submit", { kind: "hold" }, { skip: 1, times: 10 });
