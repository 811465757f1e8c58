import { setTimeout as sleep } from "node:timers/promises";
import type { LedgerReader } from "./ledger-reader.ts";

/** Longer than the longest pause between two tries of a step. */
const STUCK_MS = 90_000;

/** Waits for as long as jobs go on settling. */
export async function settle(ledger: LedgerReader): Promise<void> {
  let [fewest, progressedAt] = [Infinity, performance.now()];
  for (; performance.now() - progressedAt < STUCK_MS; await sleep(500)) {
    const { length } = await ledger.unsettled();
    if (length === 0) return;
    if (length < fewest) [fewest, progressedAt] = [length, performance.now()];
  }
}
