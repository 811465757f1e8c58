import { TransportError } from "@longhaul/http-client";
import { explain } from "../errors.ts";
import type { JobEvent } from "../job/events.ts";
import { isFinal } from "../provider/replies.ts";
import { haltsGroup, type ProviderStep, purchaseOf, setback, UNREACHABLE_TRIES } from "./step.ts";

export async function prepare({ job, provider, call, pollMs, record }: ProviderStep): Promise<JobEvent> {
  const checkpoint = (prepared: unknown): Promise<void> => record({ type: "checkpointed", prepared });
  try {
    const outcome = await provider.prepare?.(purchaseOf(job), { ...call, checkpoint });
    if (!outcome) return { type: "prepared", prepared: undefined };
    switch (outcome.state) {
      case "ready":
        return { type: "prepared", prepared: outcome.prepared, paid: job.cost.basis === "invoice" };
      case "unpaid":
        return { type: "invoiced", prepared: outcome.prepared, payment: outcome.payment, afterMs: pollMs };
      default:
        return { ...outcome, type: "ended" };
    }
  } catch (error) {
    const reason = `${job.cost.basis === "invoice" ? "Payment" : "Upload"}: ${explain(error)}`;
    // Once an invoice is out a person may be paying it, so only the adapter's own verdict ends the job.
    const unreachable =
      error instanceof TransportError && !error.sent && job.setbacks + 1 >= UNREACHABLE_TRIES;
    if (job.payment || !(unreachable || isFinal(error)))
      return { ...setback(error, job, Math.min(pollMs, 1_000)), reason };
    return { type: "ended", state: "failed", reason, haltsGroup: unreachable || haltsGroup(error) };
  }
}
