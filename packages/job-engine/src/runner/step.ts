import type { Call, Job, Provider, Purchase } from "@longhaul/contracts";
import type { Dependencies } from "../dependencies.ts";
import type { JobEvent } from "../job/events.ts";
import type { Claim } from "../ledger/ledger.ts";

/** One claim being worked on. */
export interface StepContext {
  deps: Dependencies;
  claim: Claim;
  job: Job;
  /** Aborts when the runner stops. */
  signal: AbortSignal;
  pollMs: number;
  /** Records an event mid-step, and returns the updated job. Throws if the lease has been lost. */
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
export function soonMs({ pollMs, deps }: StepContext): number {
  return Math.min(pollMs, 2 * deps.waits.backoffMs);
}
