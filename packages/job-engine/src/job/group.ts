import type { Counts, Job, RowResult } from "@longhaul/contracts";
import { goesOn, hasEnded, isSettled, isUnsent } from "@longhaul/contracts";
import { sumBy } from "es-toolkit";
import type { JobEvent } from "./events.ts";
import { isStorageTrouble } from "./steps.ts";

/**
 * The event, if any, that one member's change causes for its unsent siblings. The first member of a round is
 * sent alone, so a bad key, an empty balance or a dead model costs one request, however large the group.
 */
export function effectOnSiblings(before: Job, after: Job, event: JobEvent): JobEvent | undefined {
  // Members share a folder, so one failed check of it applies to all that are due.
  if (event.type === "setback" && isUnsent(after) && isStorageTrouble(after)) return event;
  if (before.state === after.state) return undefined;
  if (event.type === "withheld") return event;
  if ("haltsGroup" in event && event.haltsGroup) return { type: "halted", reason: event.reason };
  return isAnswered(after) && !isAnswered(before) && !before.held ? { type: "unheld" } : undefined;
}

/** Rows that were sent one by one report their cost only once their journal has been added up. */
function isAnswered(job: Job): boolean {
  return !isUnsent(job) && job.state !== "submitting" && !(job.byRow && job.state === "collecting");
}

/**
 * A withheld member as people and workflows see it. It has ended in the ledger, so that other orders can take
 * its rows, but they are still to come for as long as the call that ordered them goes on.
 */
export function inItsGroup(member: Job, group: Job): Job {
  if (!member.withheld) return member;
  const isCurrent = member.round >= (group.allowance?.firstRound ?? 0);
  if (isCurrent && goesOn(group)) return { ...member, state: "queued", error: undefined };
  return isCurrent && group.cancel ? { ...member, state: "cancelled" } : member;
}

/** A retry takes the position of the member that it replaces. */
export function currentMembers<Member extends { job: Job }>(members: readonly Member[]): Member[] {
  const byRound = members.toSorted((a, b) => a.job.round - b.job.round);
  const byPosition = new Map(byRound.map((member) => [member.job.position, member]));
  return [...byPosition.values()].sort((a, b) => a.job.position - b.job.position);
}

export function succeededUnits(job: Job): number {
  return job.tally?.succeeded ?? (job.state === "succeeded" ? job.units : 0);
}

export function countUnits(group: Job, members: readonly Job[]): Counts {
  let left = group.units;
  const take = (units: number): number => {
    const taken = Math.min(units, left);
    left -= taken;
    return taken;
  };
  const unitsOf = (test: (member: Job) => boolean): number =>
    sumBy(members.filter(test), ({ units }) => units);

  // Rows that are being bought again are pending, whatever they were before.
  const isOpen = (member: Job): boolean => !hasEnded(member) && !isSettled(member);
  // A member that stopped before its last row leaves the others to the next round.
  const stopped = members.filter(
    (member) => member.byRow && member.state === "succeeded" && member.round === group.round,
  );
  const unsent = sumBy(stopped, pendingUnits);
  const pending = take(sumBy(members.filter(isOpen), pendingUnits) + (goesOn(group) ? unsent : 0));
  // The workflow's tally is authoritative. Rounds that it has not counted yet are added to it.
  const untallied = members.filter(({ round }) => round > (group.talliedRound ?? -1));
  const succeeded = take((group.tally?.succeeded ?? 0) + sumBy(untallied, succeededUnits));
  const unknown = take(
    Math.max(
      unitsOf((member) => member.state === "unknown" && isSettled(member)),
      sumBy([group, ...untallied], ({ tally }) => tally?.unknown ?? 0),
    ),
  );
  const cancelled = take(unitsOf((member) => member.state === "cancelled") + (group.cancel ? unsent : 0));
  return { total: group.units, succeeded, failed: left, pending, unknown, cancelled };
}

export function countRows(rows: readonly RowResult[]): Counts {
  const counts = { total: rows.length, succeeded: 0, failed: 0, pending: 0, unknown: 0, cancelled: 0 };
  for (const { state } of rows) counts[state] += 1;
  return counts;
}

export function sumCounts(parts: readonly Counts[]): Counts {
  const sum = countRows([]);
  for (const name of Object.keys(sum) as (keyof Counts)[]) sum[name] = sumBy(parts, (counts) => counts[name]);
  return sum;
}

function pendingUnits({ units, tally }: Job): number {
  return Math.max(0, units - (tally ? tally.succeeded + tally.failed : 0));
}
