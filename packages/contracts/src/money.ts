import type { Cost } from "./job/cost.ts";
import type { Job } from "./job/job.ts";
import { countsAsSpending } from "./job/standing.ts";

export const DEFAULT_FLOOR_USD = 0.01;

const LEAST_CERTAIN_FIRST: readonly Cost["basis"][] = ["unknown", "limit", "estimate", "invoice", "reported"];

/** What the jobs have cost or have reserved, on the least certain basis among them. */
export function totalCost(jobs: readonly Job[]): Cost | undefined {
  return sumCosts(jobs.filter(countsAsSpending).map(({ cost }) => cost));
}

export function sumCosts(costs: readonly Cost[]): Cost | undefined {
  const basis = LEAST_CERTAIN_FIRST.find((candidate) => costs.some((cost) => cost.basis === candidate));
  if (!basis) return undefined;
  const total = (amount: (cost: Cost) => number): number =>
    costs.reduce((sum, cost) => sum + amount(cost), 0);
  const priced = (currency: "usd" | "sats"): boolean => costs.some((cost) => cost[currency] !== undefined);
  return {
    ...(priced("usd") && { usd: fromMicros(total(({ usd }) => toMicros(usd ?? 0))) }),
    ...(priced("sats") && { sats: total(({ sats }) => sats ?? 0) }),
    basis,
  };
}

/** The purchases whose real cost can be set against their quote. */
export function measuredAmong(jobs: readonly Job[]): Job[] {
  return jobs.filter(({ billed, cost, quotedUsd }) => billed && cost.basis === "reported" && quotedUsd);
}

/** What these purchases really cost for each dollar quoted. Undefined if none has reported. */
export function costRatio(jobs: readonly Job[]): number | undefined {
  const measured = measuredAmong(jobs);
  const quoted = measured.reduce((sum, { quotedUsd = 0 }) => sum + quotedUsd, 0);
  return quoted > 0 ? (totalCost(measured)?.usd ?? 0) / quoted : undefined;
}

/** Rounded up to whole cents, for advice on what a limit should be. */
export function centsUp(usd: number): number {
  return Math.ceil(toMicros(usd) / 1e4) / 100;
}

/** Dollars are added up as whole millionths, so that a cap is met exactly. */
export function toMicros(usd: number): number {
  return Math.round(usd * 1e6);
}

export function fromMicros(micros: number): number {
  return micros / 1e6;
}

/** Shows two decimals, and more only if they are not zero. */
export function formatUsd(usd: number): string {
  return `$${usd.toFixed(usd >= 0.01 ? 4 : 6).replace(/(\.\d\d\d*?)0+$/, "$1")}`;
}
