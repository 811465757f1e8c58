import type { Job, Service, WaitCause } from "@longhaul/contracts";
import { DownloadError, errorCode, explain, ProviderError, TransportError } from "@longhaul/contracts";
import { backoffMs } from "@longhaul/http-client";
import type { Dependencies } from "../dependencies.ts";
import { StoreError } from "../files/store.ts";
import type { Setback } from "../job/events.ts";
import { LONGEST_PAUSE_MS, longestBackoffMs, type Waits } from "../waits.ts";

/** An address that has never answered is usually mistyped, so it gets only a few tries. */
const TRIES_AT_A_NEW_ADDRESS = 3;
/** One "not found" may be a slow CDN or list, so a key is barred only after several. */
const TRIES_UNDER_ANOTHER_KEY = 6;
/** A workflow's `LonghaulError`, such as a missing input, does not pass, so its step gets only a few tries. */
export const TRIES_AT_A_CLEAR_FAULT = 3;
const NO_ROOM = /^(ENOSPC|EDQUOT|EFBIG)$/;
const SYSTEM_ERROR = /^E[A-Z]+$/;

export function causeOf(error: unknown): WaitCause {
  if (error instanceof TransportError) return "network";
  if (error instanceof DownloadError) return error.reason === "unauthorized" ? "key" : "download";
  if (error instanceof ProviderError) return error.fault === "credentials" ? "key" : "provider";
  const code = errorCode(error) ?? "";
  if (NO_ROOM.test(code)) return "space";
  return error instanceof StoreError || SYSTEM_ERROR.test(code) ? "storage" : "retry";
}

/** How long to leave a job alone after one more setback. */
export function retryDelay(error: unknown, job: Job, baseMs: number, waits: Waits): number {
  const backoff = backoffMs(job.setbacks, { baseMs, maxMs: Math.max(baseMs, longestBackoffMs(waits)) });
  const asked = error instanceof ProviderError ? (error.retryAfterMs ?? 0) : 0;
  return Math.ceil(Math.max(backoff, Math.min(asked, LONGEST_PAUSE_MS)));
}

export function setback(error: unknown, job: Job, baseMs: number, waits: Waits): Setback {
  const afterMs = retryDelay(error, job, baseMs, waits);
  return { type: "setback", reason: explain(error), cause: causeOf(error), afterMs };
}

/** Whether every other request of the group would meet the same answer. */
export function haltsGroup(error: unknown): boolean {
  return (
    error instanceof ProviderError && ["credentials", "balance", "model", "not_found"].includes(error.fault)
  );
}

/** What to do about a request that could not leave the machine. */
export async function whenUnreachable(
  error: TransportError,
  job: Job,
  service: Service,
  { accounts, addresses }: Dependencies,
): Promise<"wait" | "try again" | "give up"> {
  // An invoice that a person has paid is worth waiting for, whatever is in the way.
  if (job.cost.basis === "invoice" && job.ready) return "wait";
  if (error.kind === "network") {
    // A ledger that cannot be read is no reason to fail a job.
    if (await addresses.hasAnswered(accounts.open(service)).catch(() => true)) return "wait";
  }
  return job.setbacks + 1 < TRIES_AT_A_NEW_ADDRESS ? "try again" : "give up";
}

export function adviseOnUnreachable({ url }: Service): string {
  return `Check the network and ${url.variable}, and then make the call again.`;
}

/**
 * Handles "not found" for a job or its result under a key other than the one that bought it. That key may
 * belong to another account, so the answer proves nothing, and the job waits for a process whose key works.
 * Returns undefined under the job's own key.
 */
export function missUnderAnotherKey(
  job: Job,
  service: Service,
  afterMs: number,
  { accounts }: Dependencies,
): Setback | undefined {
  const { keyId } = accounts.open(service);
  if (keyId === job.route.keyId) return undefined;
  return {
    type: "setback",
    cause: "key",
    reason: `${service.title} does not have it under a ${service.key?.variable ?? "key"} other than the one that bought it.`,
    afterMs,
    barKey: job.setbacks + 1 >= TRIES_UNDER_ANOTHER_KEY ? keyId : undefined,
  };
}
