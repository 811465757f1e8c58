import { MersenneTwister19937, Random } from "random-js";
import type { Sabotage } from "./sabotage.ts";

export interface Plan {
  seed: number;
  /** At least this many paid requests are ordered under faults. */
  jobs: number;
  /** And this many before them, while hosts end and nothing else goes wrong. */
  openingJobs: number;
  /** How long a paid request's reply takes in that opening. */
  replyMs: number;
  /** SIGKILLs at random moments, besides those at every state change. */
  kills: number;
  /** Orders are spread over this time, and faults over the orders. A slow machine takes longer. */
  seconds: number;
  outageSeconds: number;
  stormSeconds: number;
  /** How long a spell with no host open lasts. */
  closedSeconds: number;
  /** The product's own waits. */
  waits: { leaseMs: number; backoffMs: number; receiptMs: number; lingerMs: number };
  /** Three replicas of each server over HTTP, on PostgreSQL and S3, in place of two over stdio on SQLite. */
  replicas: boolean;
  sabotage?: Sabotage;
  /** Another checkout, whose built servers are driven in place of this one's. */
  checkout?: string;
}

export const FULL = {
  seed: 1,
  jobs: 5_000,
  openingJobs: 200,
  replyMs: 6_000,
  kills: 500,
  seconds: 420,
  outageSeconds: 120,
  stormSeconds: 20,
  closedSeconds: 10,
  // The lease is the product's default.
  waits: { leaseMs: 10_000, backoffMs: 100, receiptMs: 2_000, lingerMs: 5_000 },
  replicas: false,
} satisfies Plan;
export const FULL_REPLICAS = {
  ...FULL,
  jobs: 2_000,
  kills: 100,
  seconds: 240,
  replicas: true,
} satisfies Plan;
export const SHORT = {
  jobs: 150,
  openingJobs: 40,
  replyMs: 1_000,
  kills: 10,
  seconds: 20,
  outageSeconds: 4,
  stormSeconds: 2,
  closedSeconds: 2,
  waits: { leaseMs: 4_000, backoffMs: 25, receiptMs: 2_000, lingerMs: 1_000 },
} satisfies Partial<Plan>;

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
