import { setTimeout as sleep } from "node:timers/promises";
import type { ReplyHeaders } from "@longhaul/contracts";

const MAX_ATTEMPTS = 3;

/** Longer waits are the caller's to schedule. */
const LONGEST_WAIT_MS = 5_000;

/** Exponential back-off for an attempt counted from 0, jittered between half and all of it. */
export function backoffMs(attempt: number, { baseMs, maxMs }: { baseMs: number; maxMs: number }): number {
  const full = Math.min(maxMs, baseMs * 2 ** attempt);
  return Math.ceil((full * (1 + Math.random())) / 2);
}

export function isTransient(status: number): boolean {
  return status === 408 || status === 429 || status >= 500;
}

export function retryAfterMs(headers: ReplyHeaders, now: number = Date.now()): number | undefined {
  const { "retry-after-ms": ms = "", "retry-after": after = "" } = headers;
  const amount = /^\d{1,12}(\.\d+)?$/;
  if (amount.test(ms)) return Math.ceil(Number(ms));
  if (amount.test(after)) return Math.ceil(Number(after) * 1000);
  // Date.parse alone would find a date in almost any text with a digit in it.
  const date = after.endsWith("GMT") ? Date.parse(after) : Number.NaN;
  return Number.isNaN(date) ? undefined : Math.max(0, date - now);
}

/** Waits for the next attempt and says whether to make it. */
export async function waitToRetry(attempt: number, signal: AbortSignal, askedMs = 0): Promise<boolean> {
  if (attempt + 1 >= MAX_ATTEMPTS || askedMs > LONGEST_WAIT_MS) return false;
  const ms = Math.max(askedMs, backoffMs(attempt, { baseMs: 200, maxMs: LONGEST_WAIT_MS }));
  return sleep(ms, true, { signal }).catch(() => false);
}
