import { setTimeout as sleep } from "node:timers/promises";
import type { Random } from "random-js";

/** Acts `times` within `seconds`, each at a random moment of its share of the time, and never two at once. */
export async function spread(
  { times, seconds, random }: { times: number; seconds: number; random: Random },
  act: (turn: number) => unknown,
): Promise<void> {
  const startedAt = performance.now();
  const moments = Array.from({ length: times }, (_, turn) => ((turn + random.real(0, 1)) * seconds) / times);
  for (const [turn, second] of moments.entries()) {
    await sleep(Math.max(0, startedAt + second * 1_000 - performance.now()));
    await act(turn);
  }
}

/** Whether the promise was fulfilled within the time. */
export function within(ms: number, promise: Promise<unknown>): Promise<boolean> {
  return Promise.race([promise.then(() => true), sleep(ms, false, { ref: false })]);
}
