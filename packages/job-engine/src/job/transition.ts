import type { Job, JobPatch, JobUpdate } from "@longhaul/contracts";
import type { JobEvent } from "./events.ts";
import { patched } from "./outcomes.ts";
import { RULES } from "./rules.ts";
import { nextStep } from "./steps.ts";

export interface Change {
  id: string;
  event: JobEvent;
  /**
   * The runner's lease token, proving that it still holds the job. The change ends the lease, unless its
   * event is in `MID_STEP`.
   */
  lease?: string;
  /** If this change leaves a result to be saved, the lease goes on into that step. */
  savesNext?: boolean;
}

/** Events that a runner records in the middle of a step. */
const MID_STEP: readonly JobEvent["type"][] = [
  "checkpointed",
  "sending",
  "tookOver",
  "named",
  "destinationDropped",
  "tallied",
  "refreshing",
];

/** The job after an event. Returns the same object if the event does not apply. */
export function transition(job: Job, event: JobEvent, now: number): Job {
  const rule: {
    from: readonly string[];
    apply(job: Job, event: JobEvent, now: number): JobPatch | undefined;
  } = RULES[event.type];
  const answersEarlierSend = sendOf(event) !== undefined && sendOf(event) !== job.sends;
  if (answersEarlierSend || !rule.from.includes(job.state)) return job;

  const changed = rule.apply(job, event, now);
  if (!changed) return job;
  const next = patched(job, { ...applyUpdate(job, event), ...changed });
  const step = nextStep(next);
  return step ? next : patched(next, { dueAt: undefined, lease: undefined });
}

/** The job after a change, or undefined if the runner that reports it has lost its lease. */
export function applyChange(job: Job, { event, lease, savesNext }: Change, now: number): Job | undefined {
  const holdsLease = lease !== undefined && lease === job.lease?.token;
  // Only the sender knows a paid request's outcome, so its report counts with or without the lease.
  if (lease !== undefined && !holdsLease && sendOf(event) === undefined) return undefined;

  const next = transition(job, event, now);
  if (!holdsLease || MID_STEP.includes(event.type)) return next;
  return savesNext && nextStep(next) === "collect"
    ? patched(next, { staging: next.staging ?? lease })
    : patched(next, { lease: undefined });
}

function sendOf(event: JobEvent): number | undefined {
  return "send" in event ? event.send : undefined;
}

function applyUpdate(
  job: Job,
  { usd, tally, startedAt, facts, notices }: JobUpdate & { type: string },
): JobPatch {
  return {
    ...(usd !== undefined && { cost: { usd, basis: "reported" } }),
    ...(tally && { tally }),
    ...(startedAt && { startedAt }),
    ...(facts && { facts: { ...job.facts, ...facts } }),
    ...(notices && { notices: [...new Set([...job.notices, ...notices])] }),
  };
}
