import { type Binding, explain, isFinal, type Job } from "@longhaul/contracts";
import { claimsOf, draftMembers } from "../desk/draft-jobs.ts";
import type { JobEvent } from "../job/events.ts";
import { workflowOf } from "../workspace.ts";
import type { StepContext } from "./step.ts";

/** Has the workflow make a planned member's request, now that its inputs have settled. No event follows if that takes its place. */
export async function bind(
  group: Job | undefined,
  binding: Binding,
  step: StepContext,
): Promise<JobEvent | undefined> {
  const { job, claim, deps } = step;
  const workflow = workflowOf(job, deps);
  if (!group?.allowance || group.cancel || !workflow?.bind) return { type: "cancel" };

  const outcome = await workflow.bind(group.request, binding).catch((error: unknown) => {
    if (!isFinal(error)) throw error;
    return { state: "failed", reason: explain(error) } as const;
  });
  if ("state" in outcome) return { ...outcome, type: "ended" };

  // Work without a price keeps what it had reserved.
  const maxCostUsd = job.cost.basis === "limit" ? job.cost.usd : job.limits && 0;
  const [first, ...others] = draftMembers(
    outcome,
    { group, earlier: [], allowance: group.allowance, maxCostUsd },
    deps,
  );
  if (!first) throw new Error(`Nothing takes the place of ${job.id}`);
  const members = [{ ...first, id: job.id }, ...others] as const;
  const isReplaced = await deps.ledger.replace({
    lease: claim.lease,
    members,
    claims: claimsOf(outcome.items, members),
    claimsRead: outcome.claimsRead,
  });
  // If nothing was replaced, the member is still due, and is bound again.
  return isReplaced ? undefined : { type: "released" };
}
