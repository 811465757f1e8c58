import { MersenneTwister19937, Random } from "random-js";
import type { Sabotage } from "./sabotage.ts";

export interface Plan {
  seed: number;
  /** At least this many paid requests are admitted. */
  jobs: number;
  /** SIGKILLs at random moments, besides those at every state change. */
  kills: number;
  /** Orders are spread over this time, and faults over the orders. A slow machine takes longer. */
  seconds: number;
  /** Three replicas of each server over HTTP, on PostgreSQL and S3, in place of two over stdio on SQLite. */
  replicas: boolean;
  sabotage?: Sabotage;
}

export const FULL = { seed: 1, jobs: 5_000, kills: 500, seconds: 480, replicas: false } satisfies Plan;
export const FULL_REPLICAS = {
  seed: 1,
  jobs: 2_000,
  kills: 100,
  seconds: 240,
  replicas: true,
} satisfies Plan;
export const SHORT = { jobs: 150, kills: 10, seconds: 25 } satisfies Partial<Plan>;

/** Far above the price of all ordinary orders, so that only the greedy ones contend for it. */
export const CAP_USD = 1_000_000;

/** Each part of a run draws from a stream of its own, so that the timing of one does not change another's. */
export function randomFor({ seed }: Plan, part: string): Random {
  return new Random(MersenneTwister19937.seedWithArray([seed, ...Buffer.from(part)]));
}

/** How often each thing happened. */
export class Tally extends Map<string, number> {
  add(name: string): void {
    this.set(name, (this.get(name) ?? 0) + 1);
  }

  get total(): number {
    return [...this.values()].reduce((sum, count) => sum + count, 0);
  }
}
