import type { Job, JobState } from "./job.ts";

export const DAY_MS = 24 * 60 * 60 * 1000;

const ENDED: readonly JobState[] = ["succeeded", "partial", "failed", "cancelled", "expired"];

export function hasEnded(job: Job): boolean {
  return ENDED.includes(job.state);
}

/** Whether a wait on the job is over. */
export function isSettled(job: Job): boolean {
  if (job.state === "unknown") return !job.searching;
  return hasEnded(job) && !owesCopy(job);
}

export function isUnsent(job: Job): boolean {
  return job.state === "awaiting_payment" || job.state === "queued";
}

/** Whether it still waits for the results that its request is made from. */
export function isPlanned(job: Job): boolean {
  return job.planned === true && !hasEnded(job);
}

/** Whether the provider turned it down without taking it on. */
export function wasRefused(job: Job): boolean {
  return job.kind === "purchase" && job.state === "failed" && !job.billed && !job.handle && !job.reuse;
}

/** Whether it has settled, may have been billed, and has no known outcome. */
export function isInDoubt(job: Job): boolean {
  if (job.state === "unknown") return isSettled(job);
  return job.state === "cancelled" && job.billed && (job.resumeAs !== undefined || !job.handle);
}

/** Whether its cost counts as spent or, before it is sent, as reserved. */
export function countsAsSpending(job: Job): boolean {
  return job.kind !== "group" && (job.billed || ((isUnsent(job) || isPlanned(job)) && !job.withheld));
}

export function owesCopy(job: Job): boolean {
  return job.kind === "purchase" && job.state === "succeeded" && job.copiesMade < job.copiesAsked;
}

/** Whether the request that started `round` of this job, made again now, is a repeat of it. */
export function absorbsRepeat(job: Job, round: number, now: number): boolean {
  if (!hasEnded(job) && job.state !== "unknown") return true;
  const billed = job.kind === "group" ? (job.billedRound ?? -1) >= round : job.billed;
  // A group that reused every row was never billed, and a repeat should not copy them all again.
  const isWhole = job.kind === "group" && job.state === "succeeded" && round === 0;
  return (billed || isWhole) && now < (job.endedAt ?? now) + DAY_MS;
}

/** Whether a group's workflow may still order another round. */
export function goesOn(group: Job): boolean {
  return !hasEnded(group) && !group.cancel && !group.lapsed;
}

/** Whether there is no point in waiting longer: the job has settled, or a person has to act. */
export function endsWait(job: Job): boolean {
  return isSettled(job) || job.attention !== undefined;
}

/** Undefined for a job that holds several rows, or none. */
export function onlyRow({ rows }: Job): NonNullable<Job["rows"]>[number] | undefined {
  return rows?.length === 1 ? rows[0] : undefined;
}
