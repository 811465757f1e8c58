import { setTimeout as sleep } from "node:timers/promises";

/** By nearest rank. */
export function percentile(samples: readonly number[], percent: number): number {
  return samples.toSorted((a, b) => a - b)[Math.ceil((samples.length * percent) / 100) - 1] ?? Number.NaN;
}

export function median(samples: readonly number[]): number {
  return percentile(samples, 50);
}

/** The median of the ratios within each round, which a machine that changes speed between rounds does not move. */
export function medianRatio(samples: readonly number[], baseline: readonly number[]): number {
  return median(samples.map((sample, round) => sample / (baseline[round] ?? Number.NaN)));
}

/** Runs every contender once in each round, and gives each one's samples. A first round warms up and is dropped. */
export async function interleave<Sample>(
  rounds: number,
  contenders: readonly (() => Promise<Sample>)[],
): Promise<Sample[][]> {
  const runs = contenders.map((contender) => ({ contender, samples: [] as Sample[] }));
  for (let round = 0; round <= rounds; round++) {
    for (const { contender, samples } of runs) samples.push(await contender());
  }
  return runs.map(({ samples }) => samples.slice(1));
}

export async function timed(work: () => Promise<unknown>): Promise<number> {
  const startedAt = performance.now();
  await work();
  return performance.now() - startedAt;
}

/** Times `probe` again and again, with a pause between, for as long as `work` goes on. */
export async function timesDuring(
  work: Promise<unknown>,
  pauseMs: number,
  probe: () => Promise<unknown>,
): Promise<number[]> {
  const times: number[] = [];
  const ended = work.then(() => true);
  while (!(await Promise.race([ended, sleep(pauseMs, false)]))) times.push(await timed(probe));
  return times;
}
