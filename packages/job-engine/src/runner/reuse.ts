import {
  type Ending,
  explain,
  hasEnded,
  isFinal,
  isPlanned,
  isSettled,
  type Job,
  type Save,
} from "@longhaul/contracts";

import type { JobEvent } from "../job/events.ts";
import { waiterRestMs } from "../waits.ts";
import { workflowOf, workspaceOf } from "../workspace.ts";
import { bind } from "./bind.ts";
import { openSaver } from "./open-saver.ts";
import type { StepContext } from "./step.ts";
import { TRIES_AT_A_CLEAR_FAULT } from "./trouble.ts";

/**
 * The steps of a member that needs other jobs' results: it waits for those jobs, and then copies from them or, if
 * it is planned, makes its request from them.
 */
export async function reuse(step: StepContext): Promise<(job: Job) => JobEvent | undefined> {
  if (step.claim.step === "poll") return () => ({ type: "awaited", afterMs: waiterRestMs(step.deps.waits) });
  const event: JobEvent | undefined =
    step.claim.step === "collect"
      ? await copyResults(step)
      : { type: "ended", state: "cancelled", reason: "Cancelled while another order was buying it." };
  return () => event;
}

async function copyResults(step: StepContext): Promise<JobEvent | undefined> {
  const { job, deps, signal } = step;
  const done = { type: "collected", copies: job.copiesAsked } as const;
  const saver = await openSaver(step);
  // A repeat may want the files in another folder. Copy our own, whatever has become of the holders.
  if (job.state === "succeeded" && (await saver.copyPresent())) return done;

  const workspace = workspaceOf(job.owner, deps, signal);
  const [reports, [group]] = await Promise.all([
    workspace.reports(holdersOf(job)),
    deps.ledger.get(job.owner, [job.groupId ?? ""]),
  ]);
  const holders = holdersOf(job).map((id) => reports.get(id));
  // A late receipt can bring a holder back to life after the poll has seen it settle.
  if (holders.some((holder) => holder && !hasEnded(holder.job) && !isSettled(holder.job)))
    return { type: "setback", cause: "turn", reason: "Another order is buying it.", afterMs: step.pollMs };
  if (isPlanned(job)) return bind(group, { ...workspace, job, holders }, step);

  const save: Save = (output) => saver.save(output);
  const outcome = await workflowOf(job, deps)
    ?.reuse?.(group?.request, { ...workspace, job, holders, save })
    .catch((error: unknown): Ending => {
      if (!isFinal(error) || job.setbacks + 1 < TRIES_AT_A_CLEAR_FAULT) throw error;
      return { state: "failed", reason: explain(error) };
    });
  if (!outcome || !("state" in outcome)) return { ...outcome, ...done };
  if (job.state !== "succeeded") return { ...outcome, type: "ended" };
  return { ...done, notices: [`Its files could not be provided again. ${explain(outcome.reason)}`] };
}

function holdersOf(job: Job): string[] {
  return job.reuse?.holders ?? [];
}
