import { type Job, type JobReport, measuredAmong } from "@longhaul/contracts";
import { sumBy } from "es-toolkit";
import { currentMembers, succeededUnits } from "../job/group.ts";

const NOTABLE_OVERRUN = 1.5;

/** What a group's members come to, once they have all settled. */
export interface Review {
  succeededUnits: number;
  firstError?: string;
  /** A cancel that came after every member had failed by itself does not count, and so does not hide the failure. */
  wasCancelled: boolean;
  notices: string[];
}

export async function reviewMembers(
  group: Job,
  blocks: AsyncIterable<readonly JobReport[]> | Iterable<readonly JobReport[]>,
): Promise<Review> {
  let [units, usd, quotedUsd, areAllCancelled, isAnyCancelled] = [0, 0, 0, true, false];
  let firstError: string | undefined;
  for await (const members of blocks) {
    const current = currentMembers(members).map(({ job }) => job);
    const measured = measuredAmong(members.map(({ job }) => job));
    units += sumBy(current, succeededUnits);
    usd += sumBy(measured, ({ cost }) => cost.usd ?? 0);
    quotedUsd += sumBy(measured, (job) => job.quotedUsd ?? 0);
    firstError ??= current.find(({ error }) => error)?.error;
    areAllCancelled &&= current.every(({ state }) => state === "cancelled");
    isAnyCancelled ||= current.some(({ state, cancel }) => state === "cancelled" || cancel !== undefined);
  }
  const ratio = quotedUsd > 0 ? usd / quotedUsd : 1;
  return {
    succeededUnits: Math.min(group.units, units),
    firstError,
    wasCancelled: areAllCancelled || (group.cancel !== undefined && isAnyCancelled),
    notices:
      ratio < NOTABLE_OVERRUN
        ? []
        : [`It cost ${ratio.toFixed(1)} times its estimate, and similar work may too.`],
  };
}
