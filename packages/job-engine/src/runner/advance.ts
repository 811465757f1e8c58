import {
  costRatio,
  explain,
  type Finished,
  type Finishing,
  goesOn,
  isFinal,
  type Job,
} from "@longhaul/contracts";
import { sumBy } from "es-toolkit";
import type { JobEvent } from "../job/events.ts";
import { currentMembers, succeededUnits } from "../job/group.ts";
import { reportMembers, workflowOf, workspaceOf } from "../workspace.ts";
import { reviewHold } from "./hold.ts";
import { orderNextRound } from "./next-round.ts";
import { openSaver } from "./open-saver.ts";
import { type StepContext, soonMs } from "./step.ts";
import { TRIES_AT_A_CLEAR_FAULT } from "./trouble.ts";

const NOTABLE_OVERRUN = 1.5;
/** Large outputs are slow to write, so they take no more than a tenth of the time. */
const REST_PER_REFRESH = 9;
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

async function finishingOf(step: StepContext): Promise<Finishing> {
  const { job: group, deps, signal } = step;
  const members = await reportMembers(group, deps);
  const saver = await openSaver(step);
  return { ...workspaceOf(group.owner, deps, signal), group, members, save: (output) => saver.save(output) };
}

async function refresh(step: StepContext): Promise<JobEvent> {
  const { job: group, deps, record } = step;
  const startedAt = performance.now();
  // A member that settles from here on makes it due again.
  await record({ type: "refreshing" });
  await workflowOf(group, deps)?.refresh?.(group.request, await finishingOf(step));
  const restMs = REST_PER_REFRESH * (performance.now() - startedAt);
  return { type: "refreshed", refreshMs: Math.ceil(Math.max(soonMs(step), restMs)) };
}

async function runWorkflow(step: StepContext): Promise<JobEvent> {
  const { job: group, deps, record } = step;
  const finishing = await finishingOf(step);
  const { members } = finishing;
  const finished: Finished | undefined = await workflowOf(group, deps)?.advance(group.request, finishing);
  const { usdByMember = {}, next, ...update } = finished ?? {};
  await deps.ledger.update(
    Object.entries(usdByMember).map(([id, usd]) => ({ id, event: { type: "amended", usd } })),
  );

  const current = currentMembers(members).map(({ job }) => job);
  const succeeded = Math.min(group.units, sumBy(current, succeededUnits));
  const tally = update.tally ?? { succeeded, failed: group.units - succeeded };
  if (next && goesOn(group))
    return orderNextRound(await record({ ...update, type: "tallied", tally }), next, step);

  const firstError = tally.succeeded === 0 ? current.find((member) => member.error)?.error : undefined;
  const error = group.lapsed ? LAPSED : firstError;
  const cancelled = wasCancelled(group, current);
  const notices = [...(update.notices ?? []), ...overrunOf(members.map(({ job }) => job))];
  return { ...update, notices, type: "collected", copies: group.copiesAsked, tally, error, cancelled };
}

/** A cancel that came after every member had failed by itself does not hide the failure. */
function wasCancelled(group: Job, members: readonly Job[]): boolean {
  if (members.every(({ state }) => state === "cancelled")) return true;
  return group.cancel !== undefined && members.some(({ state, cancel }) => state === "cancelled" || cancel);
}

function overrunOf(members: readonly Job[]): string[] {
  const ratio = costRatio(members) ?? 1;
  return ratio < NOTABLE_OVERRUN
    ? []
    : [`It cost ${ratio.toFixed(1)} times its estimate, and similar work may too.`];
}
