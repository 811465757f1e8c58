import {
  type Cost,
  goesOn,
  hasEnded,
  isInDoubt,
  isSettled,
  type Job,
  type JobReport,
  type RowResult,
  type RowState,
} from "@longhaul/contracts";
import { type MediaRow, type Packing, reuseFacts } from "./member.ts";

export interface MediaResult extends RowResult {
  row: MediaRow;
  inDoubt: boolean;
  /** The order that held it has let it go, and this group is to buy it. */
  released: boolean;
}

/**
 * Each row's result, in order. A later round replaces an earlier one, unless it failed to redo a row that had
 * succeeded.
 */
export function resultsOf(
  group: Job | undefined,
  members: readonly JobReport[],
  packing: Packing,
): MediaResult[] {
  const latest = new Map<number, MediaResult>();
  for (const member of members.toSorted((a, b) => a.job.round - b.job.round)) {
    for (const result of resultsIn(group, member, packing)) {
      const earlier = latest.get(result.number);
      const keepsEarlier =
        earlier?.files.length && result.state !== "succeeded" && result.state !== "pending";
      latest.set(
        result.number,
        keepsEarlier ? { ...earlier, inDoubt: result.inDoubt, error: `Not redone: ${result.error}` } : result,
      );
    }
  }
  return [...latest.values()].sort((a, b) => a.number - b.number);
}

export function resultsIn(
  group: Job | undefined,
  { job, files, deletedFiles, cost }: JobReport,
  packing: Packing,
): MediaResult[] {
  // Rows that were let go before the latest call are left to a retry.
  const buysMore = group !== undefined && goesOn(group) && job.round >= (group.allowance?.firstRound ?? 0);
  const failures = packing.failures(job);
  const { standing } = job.reuse ? reuseFacts.parse(job.facts) : { standing: undefined };
  const released = standing === "released" && buysMore;
  const whole = released ? "pending" : standing === "in_doubt" ? "unknown" : stateOf(job);
  const rows = packing.unpack(job);
  return rows.map((row) => {
    const { number, key, label, role } = row;
    const own = role ? files.filter((file) => file.role === role) : files;
    const failure = role && failures[role];
    // One row's file may be there while its member is still saving others.
    const state = own.length > 0 ? "succeeded" : failure ? "failed" : whole;
    const isOver = state !== "succeeded" && state !== "pending";
    return {
      row,
      number,
      key,
      label,
      state,
      job,
      released,
      files: own,
      deletedFiles: role ? Number(state === "succeeded" && own.length === 0) : deletedFiles,
      cost: shareOf(cost, row, rows.length),
      error: isOver ? failure || job.error : undefined,
      inDoubt: state === "unknown" || (isOver && isInDoubt(job)),
    };
  });
}

function stateOf(job: Job): RowState {
  if (!hasEnded(job) && !isSettled(job)) return "pending";
  return job.state === "succeeded" || job.state === "unknown" || job.state === "cancelled"
    ? job.state
    : "failed";
}

function shareOf(cost: Cost | undefined, { quote }: MediaRow, rows: number): Cost | undefined {
  if (cost?.usd === undefined || rows === 1) return cost;
  const usd = (cost.basis === "estimate" ? quote.usd : undefined) ?? cost.usd / rows;
  return { ...cost, usd: Number(usd.toFixed(6)) };
}

/** What a row was billed: zero if it was not, and undefined if the price is unknown. */
export function billedUsd({ job, cost }: RowResult): number | undefined {
  if (!job.billed) return 0;
  return cost?.basis === "limit" ? undefined : cost?.usd;
}
