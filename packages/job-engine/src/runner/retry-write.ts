import { setTimeout as sleep } from "node:timers/promises";
import { explain } from "@longhaul/contracts";
import { backoffMs } from "@longhaul/http-client";
import type { Logger } from "../logger.ts";

const PATIENCE_MS = 30 * 60_000;

/** Keeps retrying the write of a paid result that exists only in memory, as when the disk is full. */
export async function retryWrite<Result>(
  aim: string,
  log: Logger,
  write: () => Promise<Result>,
): Promise<Result> {
  const giveUpAt = performance.now() + PATIENCE_MS;
  for (let attempt = 0; ; attempt += 1) {
    try {
      return await write();
    } catch (error) {
      if (performance.now() > giveUpAt) throw new Error(`Could not ${aim}: ${explain(error)}`);
      log.warn(`Could not ${aim} yet`, { reason: explain(error) });
      await sleep(backoffMs(attempt, { baseMs: 100, maxMs: 2_000 }));
    }
  }
}
