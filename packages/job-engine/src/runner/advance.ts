import { explain, type Finished, goesOn, isFinal, type Saving } from "@longhaul/contracts";
import type { JobEvent } from "../job/events.ts";
import { reportMembers, workflowOf, workspaceOf } from "../workspace.ts";
import { reviewHold } from "./hold.ts";
import { orderNextRound } from "./next-round.ts";
import { openSaver } from "./open-saver.ts";
import { reviewMembers } from "./review.ts";
import { type StepContext, soonMs } from "./step.ts";
import { TRIES_AT_A_CLEAR_FAULT } from "./trouble.ts";

/** Large outputs are slow to write, so they take no more than a fiftieth of the time. */
const REST_PER_REFRESH = 49;
const LAPSED = "It was held for so long that the rest lapsed, unbilled.";

/** Hands a group whose members have all settled to its workflow, which ends it or orders another round. */
export async function advance(step: StepContext): Promise<JobEvent> {
  const { job: group, deps } = step;
  if (group.hold) return reviewHold(group.hold, step);
  if (group.state === "running") return refresh(step);
  try {
    return await runWorkflow(step);
  } catch (error) {
    // A full disk is temporary, so it is retried. A missing input or a bad row is permanent.
    const tries = group.units === 0 ? 1 : TRIES_AT_A_CLEAR_FAULT;
    if (!isFinal(error) || step.signal.aborted || group.setbacks + 1 < tries) throw error;
    const tally = group.tally ?? { succeeded: 0, failed: group.units };
    return { type: "collected", copies: group.copiesAsked, tally, error: deps.redact(explain(error)) };
  }
}

async function savingOf(step: StepContext): Promise<Saving> {
  const { job: group, deps, signal } = step;
  const saver = await openSaver(step);
  return { ...workspaceOf(group.owner, deps, signal), group, save: (output) => saver.save(output) };
}

async function refresh(step: StepContext): Promise<JobEvent> {
  const { job: group, deps, record } = step;
  const startedAt = performance.now();
  // A member that settles from here on makes it due again.
  await record({ type: "refreshing" });
  await workflowOf(group, deps)?.refresh?.(group.request, await savingOf(step));
  const restMs = REST_PER_REFRESH * (performance.now() - startedAt);
  return { type: "refreshed", refreshMs: Math.ceil(Math.max(soonMs(step), restMs)) };
}

async function runWorkflow(step: StepContext): Promise<JobEvent> {
  const { job: group, deps, record } = step;
  const workflow = workflowOf(group, deps);
  const members = workflow?.stepsOf ? [] : await reportMembers(group, deps);
  const finishing = { ...(await savingOf(step)), members };
  const finished: Finished | undefined = await workflow?.advance(group.request, finishing);
  const { usdByMember = {}, next, ...update } = finished ?? {};
  await deps.ledger.update(
    Object.entries(usdByMember).map(([id, usd]) => ({ id, event: { type: "amended", usd } })),
  );

  const review = await reviewMembers(group, workflow?.stepsOf ? finishing.memberBlocks(group) : [members]);
  const succeeded = review.succeededUnits;
  const tally = update.tally ?? { succeeded, failed: group.units - succeeded };
  if (next && goesOn(group))
    return orderNextRound(await record({ ...update, type: "tallied", tally }), next, step);

  const firstError = tally.succeeded === 0 ? review.firstError : undefined;
  const error = group.lapsed ? LAPSED : firstError;
  const cancelled = review.wasCancelled;
  const notices = [...(update.notices ?? []), ...review.notices];
  return { ...update, notices, type: "collected", copies: group.copiesAsked, tally, error, cancelled };
}
