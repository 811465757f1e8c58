import { setTimeout as sleep } from "node:timers/promises";
import type { ReplyHeaders } from "@longhaul/contracts";
import { type Signals, withAbort } from "./abort.ts";

const MAX_ATTEMPTS = 3;

/** A longer Retry-After is not waited out here: the caller gets the response and schedules the retry. */
const MAX_RETRY_WAIT_MS = 5_000;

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

/** Sleeps for the back-off and returns true, or returns false if there should be no further attempt. */
export async function waitToRetry(attempt: number, signals: Signals, retryAfter = 0): Promise<boolean> {
  if (attempt + 1 >= MAX_ATTEMPTS || retryAfter > MAX_RETRY_WAIT_MS) return false;
  const ms = Math.max(retryAfter, backoffMs(attempt, { baseMs: 200, maxMs: MAX_RETRY_WAIT_MS }));
  return withAbort(signals, ({ signal }) => sleep(ms, true, { signal })).catch(() => false);
}
