import { type Cost, type JobReport, type RowWithTakes, type Saving, totalCost } from "@longhaul/contracts";
import { withEarlierTakes } from "@longhaul/job-engine";
import { partition } from "es-toolkit";
import { withLateResults } from "./late.ts";
import { type CellResult, cellResults } from "./results.ts";

export type Cells = (CellResult & RowWithTakes)[];

/** A table's cells in order, a few whole rows at a time, with the cost of the members that were read for them. */
export async function* partsOf(
  { group, memberBlocks }: Saving,
  late: ReadonlySet<number>,
): AsyncGenerator<{ results: Cells; cost: Cost | undefined }> {
  const resultsIn = (members: readonly JobReport[]): CellResult[] => [
    ...cellResults(group, members).values(),
  ];
  let lastRow: Cells = [];
  for await (const members of memberBlocks(group)) {
    const latest = [...withLateResults(cellResults(group, members), late).values()];
    const cells = [...lastRow, ...withEarlierTakes(latest, members, resultsIn)];
    // A block may end in the middle of a row.
    const [results, unfinished] = partition(cells, ({ number }) => number !== cells.at(-1)?.number);
    lastRow = unfinished;
    yield { results, cost: totalCost(members.map(({ job }) => job)) };
  }
  yield { results: lastRow, cost: undefined };
}
