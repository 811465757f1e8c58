import { backoffMs } from "@longhaul/http-client";
import { explain } from "../errors.ts";
import { Saver } from "../files/saver.ts";
import type { JobEvent } from "../job/events.ts";
import type { Job } from "../job/job.ts";
import type { Claim } from "../ledger/ledger.ts";
import type { Call, Provider, Purchase } from "../provider/provider.ts";
import { ProviderError } from "../provider/replies.ts";
import type { Workshop } from "../workshop.ts";

/** A provider that cannot be reached gets a few tries. After that a job left queued would be a surprise bill. */
export const UNREACHABLE_TRIES = 3;
const LONGEST_BACKOFF_MS = 60_000;
/** However long a provider asks us to stay away, a job is looked at again within the hour. */
const LONGEST_RETRY_AFTER_MS = 60 * 60_000;

/** One claim being worked on. */
export interface StepContext {
  workshop: Workshop;
  claim: Claim;
  job: Job;
  signal: AbortSignal;
  pollMs: number;
  /** Records an event in the middle of the step. Throws if the job is no longer ours. */
  record(event: JobEvent): Promise<void>;
}

export interface ProviderStep extends StepContext {
  provider: Provider;
  call: Call;
}

export function purchaseOf({ id, request, prepared }: Job): Purchase<unknown, unknown> {
  return { id, request, prepared };
}

/** How long to leave a job alone after one more setback. */
export function retryDelay(error: unknown, job: Job, baseMs: number): number {
  const backoff = backoffMs(job.setbacks, { baseMs, maxMs: Math.max(baseMs, LONGEST_BACKOFF_MS) });
  const asked = error instanceof ProviderError ? (error.retryAfterMs ?? 0) : 0;
  return Math.ceil(Math.max(backoff, Math.min(asked, LONGEST_RETRY_AFTER_MS)));
}

export function setback(error: unknown, job: Job, baseMs: number): Extract<JobEvent, { type: "setback" }> {
  return { type: "setback", reason: explain(error), afterMs: retryDelay(error, job, baseMs) };
}

/** Whether every other request of the group would meet the same answer. */
export function haltsGroup(error: unknown): boolean {
  return (
    error instanceof ProviderError && ["credentials", "balance", "model", "not_found"].includes(error.fault)
  );
}

export async function openSaver({ workshop, claim, job, record }: StepContext, call?: Call): Promise<Saver> {
  const saver = new Saver({
    job,
    lease: claim.lease,
    store: workshop.store,
    http: call && workshop.accounts.open(call.service).downloads.withSignal(call.signal),
    recordName: (file) => record({ type: "named", file }),
  });
  if (job.staging && job.staging !== claim.lease) {
    await saver.takeOver(job.staging);
    workshop.log.debug("Took over", { job: job.id, lease: job.staging });
    await record({ type: "tookOver", lease: claim.lease });
  }
  return saver;
}
