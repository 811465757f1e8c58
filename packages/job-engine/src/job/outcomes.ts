import { type Job, type JobPatch, type JobState, merged, type WaitCause } from "@longhaul/contracts";
import { isStorageTrouble } from "./steps.ts";

/** After a cancel, a download that fails gets this many tries, since the result has been paid for. */
const TRIES_AFTER_CANCEL = 3;
/** How often a result that does not come is asked for before its job ends. That takes some minutes. */
export const TRIES_FOR_A_RESULT = 12;

export const UNTROUBLED = {
  setback: undefined,
  setbacks: 0,
  setbackCause: undefined,
  setbackSince: undefined,
  barredKeys: undefined,
  misses: 0,
} as const;

export const REVIVED = {
  ...UNTROUBLED,
  searching: undefined,
  error: undefined,
  endedAt: undefined,
  resumeAs: undefined,
} as const;

export function end(state: JobState, error: string | undefined, now: number): JobPatch {
  return {
    ...UNTROUBLED,
    state,
    error,
    endedAt: now,
    searching: undefined,
    attention: undefined,
    cancelSaving: undefined,
  };
}

/** One more setback, and when to try again. */
export function setBack(
  job: Job,
  { reason, cause, afterMs }: { reason: string; cause?: WaitCause; afterMs: number },
  now: number,
): JobPatch {
  return {
    setback: reason,
    setbacks: job.setbacks + 1,
    setbackCause: cause,
    setbackSince: (job.setback ? job.setbackSince : undefined) ?? now,
    dueAt: now + afterMs,
  };
}

/** Whether a cancel should end the job where it stands, since its result is not going to be saved soon. */
export function isStuck(job: Job): boolean {
  if (job.barredKeys) return true;
  return job.state !== "running" && (isStorageTrouble(job) || job.setbacks >= TRIES_AFTER_CANCEL);
}

/** Gives up a result that has been paid for. A repeat of the request fetches it after all. */
export function abandonResult(job: Job, now: number): JobPatch {
  const why = job.setback ?? "";
  if (job.state === "succeeded") {
    const notices = [...job.notices, `A further copy of its files was cancelled. ${why}`];
    return { ...UNTROUBLED, cancelSaving: undefined, copiesMade: job.copiesAsked, notices };
  }
  const error = `Cancelled with its result unsaved; repeating the request within a day fetches it free of charge. ${why}`;
  return { ...end("cancelled", error, now), resumeAs: job.state === "running" ? "running" : "collecting" };
}

/**
 * Fails a job whose result never came. A repeat or a retry asks for it once more, and `misses` keeps that to one
 * try, so that a retry soon goes on to buy it again.
 */
export function giveUpResult(job: Job, reason: string, now: number): JobPatch {
  const error = `${reason} Repeating the request within a day asks for it again, free of charge.`;
  const resumeAs = job.state === "running" ? "running" : "collecting";
  return { ...end("failed", error, now), resumeAs, misses: TRIES_FOR_A_RESULT };
}

/** Whether a cancel found no way to stop the job, and its provider has since answered every poll with an error. */
export function isBeyondReach({ state, cancel, setbacks, setbackCause }: Job): boolean {
  const isCancelled = state === "running" && cancel === "declined";
  return isCancelled && setbackCause === "provider" && setbacks >= TRIES_FOR_A_RESULT;
}

/** What is left of a purchase's amounts when only some of its rows were billed. `usd` is their reported cost. */
export function shareOfCost(job: Job, billedRows: number, usd: number | undefined): JobPatch {
  const share = (whole: number | undefined): number | undefined => whole && (whole * billedRows) / job.units;
  return {
    billed: billedRows > 0,
    quotedUsd: share(job.quotedUsd),
    worstUsd: share(job.worstUsd),
    cost: usd === undefined ? { ...job.cost, usd: share(job.cost.usd) } : { usd, basis: "reported" },
  };
}

/** Casts, since the compiler cannot see that each event reaches only the kind of job whose fields it sets. */
export function patched(job: Job, patch: JobPatch): Job {
  return merged(job, patch) as Job;
}
