import { setTimeout as sleep } from "node:timers/promises";
import type { Random } from "random-js";

/** How much of the work has been ordered, from 0 to 1. Faults follow it, so a slow machine gets no more of them. */
export type Progress = () => number;

/** Acts `times` over the run, each at a random point of its share of it, and never two at once. */
export async function spread(
  { times, progress, random }: { times: number; progress: Progress; random: Random },
  act: (turn: number) => unknown,
): Promise<void> {
  const points = Array.from({ length: times }, (_, turn) => (turn + random.real(0, 1)) / times);
  for (const [turn, point] of points.entries()) {
    await reach(point, progress);
    await act(turn);
  }
}

export async function reach(point: number, progress: Progress): Promise<void> {
  while (progress() < point) await sleep(20);
}

/** Waits for a condition, or for the time to run out. */
export async function until(ms: number, holds: () => boolean | Promise<boolean>): Promise<void> {
  const giveUpAt = performance.now() + ms;
  while (!(await holds()) && performance.now() < giveUpAt) await sleep(100);
}

/** Whether the promise was fulfilled within the time. */
export function within(ms: number, promise: Promise<unknown>): Promise<boolean> {
  return Promise.race([promise.then(() => true), sleep(ms, false, { ref: false })]);
}
