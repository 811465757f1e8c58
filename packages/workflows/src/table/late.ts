import { goesOn, type Job, type Saving } from "@longhaul/contracts";
import { isCell } from "./member.ts";
import { type CellResult, cellResults } from "./results.ts";
import type { Table } from "./table.ts";

/** What is known of a table's cells once its members have all settled. */
export interface Survey {
  cells: number;
  succeeded: number;
  hasPending: boolean;
  /** The positions of the cells that a late result has made pending again. */
  late: ReadonlySet<number>;
}

/**
 * Counts the cells. A request of unknown outcome may be found, or answered, after other cells have failed for want of
 * it. Those cells are pending again, and so are the cells that they blocked.
 */
export async function surveyCells(table: Table, { group, memberBlocks }: Saving): Promise<Survey> {
  const isOfLatestCall = ({ round }: Job): boolean => round >= (group.allowance?.firstRound ?? 0);
  const [coming, blocked, foundBatches] = [new Set<number>(), new Set<number>(), new Set<string>()];
  const batchesInDoubt = new Map<number, string | undefined>();
  let [cells, succeeded, hasPending, isCancelled] = [0, 0, false, false];
  for await (const members of memberBlocks(group)) {
    for (const { job } of members) {
      // The cancel of a table that had ended marks only the members that it abandons.
      isCancelled ||= job.cancel !== undefined && isOfLatestCall(job);
      if (!isCell(job) && job.state === "succeeded") foundBatches.add(job.id);
    }
    for (const [position, { state, job, facts }] of cellResults(group, members)) {
      cells += 1;
      succeeded += Number(state === "succeeded");
      hasPending ||= state === "pending";
      if (state === "pending" || job.state === "succeeded") coming.add(position);
      // What failed before the latest call is left to a retry, which has its own quote.
      if (!isOfLatestCall(job)) continue;
      if (facts.blocked) blocked.add(position);
      if (facts.isOwnBatch && facts.standing === "in_doubt")
        batchesInDoubt.set(position, job.reuse?.holders[0]);
    }
  }

  const late = new Set<number>();
  for (const { position, inputs } of goesOn(group) && !isCancelled ? table.cells.values() : []) {
    const isUnblocked = blocked.has(position) && inputs.every((input) => coming.has(input.position));
    if (!isUnblocked && !foundBatches.has(batchesInDoubt.get(position) ?? "")) continue;
    late.add(position);
    coming.add(position);
  }
  return { cells, succeeded, hasPending: hasPending || late.size > 0, late };
}

export function withLateResults(
  results: Map<number, CellResult>,
  late: ReadonlySet<number>,
): Map<number, CellResult> {
  for (const [position, result] of results)
    if (late.has(position))
      results.set(position, { ...result, state: "pending", error: undefined, inDoubt: false });
  return results;
}
