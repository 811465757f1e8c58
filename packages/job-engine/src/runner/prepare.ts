import { explain, isFinal, TransportError } from "@longhaul/contracts";
import type { JobEvent } from "../job/events.ts";
import { type ProviderStep, purchaseOf, soonMs } from "./step.ts";
import { adviseOnUnreachable, haltsGroup, setback, whenUnreachable } from "./trouble.ts";

export async function prepare(step: ProviderStep): Promise<JobEvent> {
  const { job, provider, call, pollMs, record, deps } = step;
  const checkpoint = async (prepared: unknown): Promise<void> =>
    void (await record({ type: "checkpointed", prepared }));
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
    const unreachable =
      error instanceof TransportError &&
      !error.sent &&
      error.kind !== "cancelled" &&
      (await whenUnreachable(error, job, provider.service, deps)) === "give up";
    // Once an invoice is out a person may be paying it, so only the adapter's own verdict ends the job.
    if (job.payment || !(unreachable || isFinal(error)))
      return { ...setback(error, job, soonMs(step), deps.waits), reason };
    const explained = unreachable ? `${reason} ${adviseOnUnreachable(provider.service)}` : reason;
    return {
      type: "ended",
      state: "failed",
      reason: explained,
      haltsGroup: unreachable || haltsGroup(error),
    };
  }
}
