import { setTimeout as sleep } from "node:timers/promises";
// By path, because the engine's own tests depend on this package.
import { isAlive, listRunners, stopRunners } from "../../job-engine/src/background/registry.ts";

const POLL_MS = 20;

export async function isRunning(pid: number): Promise<boolean> {
  return isAlive(pid);
}

/** Stops the background runners of one ledger, as `mcp-jobs stop` does, and waits until they have exited. */
export async function endRunners(home: string): Promise<void> {
  for (const { pid } of stopRunners(home)) await waitForExit(pid);
}

/** SIGKILL for the background runners of one ledger. */
export async function killRunners(home: string): Promise<void> {
  for (const { pid } of listRunners(home)) {
    try {
      process.kill(pid, "SIGKILL");
    } catch {
      // It has already exited.
    }
    await waitForExit(pid);
  }
}

async function waitForExit(pid: number): Promise<void> {
  while (await isRunning(pid)) await sleep(POLL_MS);
}
