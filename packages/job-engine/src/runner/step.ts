import type { JobEvent } from "../job/events.ts";
import type { Job } from "../job/job.ts";
import type { Claim } from "../ledger/ledger.ts";
import type { Call, Provider, Purchase } from "../provider/provider.ts";
import type { Workshop } from "../workshop.ts";

/** One claim being worked on. */
export interface StepContext {
  workshop: Workshop;
  claim: Claim;
  job: Job;
  /** Aborts when the runner stops. */
  signal: AbortSignal;
  pollMs: number;
  /** Records an event in the middle of the step, and gives the job after it. Throws if it is no longer ours. */
  record(event: JobEvent): Promise<Job>;
}

export interface ProviderStep extends StepContext {
  provider: Provider;
  call: Call;
}

export function purchaseOf({ id, request, prepared }: Job): Purchase<unknown, unknown> {
  return { id, request, prepared };
}

/** The first back-off of a free step that should not wait for a slow poll: a second by default. */
export function soonMs({ pollMs, workshop }: StepContext): number {
  return Math.min(pollMs, 2 * workshop.waits.backoffMs);
}
