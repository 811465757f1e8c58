import { type JobReport, type RowWithTakes, type Saving, totalCost } from "@longhaul/contracts";
import { withEarlierTakes } from "@longhaul/job-engine";
import { partition } from "es-toolkit";
import type { PagePart } from "../page/save.ts";
import { withLateResults } from "./late.ts";
import { type CellResult, cellResults } from "./results.ts";

export type Cells = (CellResult & RowWithTakes)[];

interface Part extends PagePart {
  results: Cells;
}

/** A table's cells in order, a few whole rows at a time. */
export async function* partsOf(
  { group, memberBlocks }: Saving,
  late: ReadonlySet<number>,
): AsyncGenerator<Part> {
  const resultsIn = (members: readonly JobReport[]): CellResult[] => [
    ...cellResults(group, members).values(),
  ];
  let latestPart: Part | undefined;
  for await (const members of memberBlocks(group)) {
    // A block may end in the middle of a row, so the row that it ends with goes on to the next part.
    const earlier = latestPart?.results ?? [];
    const [results, lastRow] = partition(earlier, ({ number }) => number !== earlier.at(-1)?.number);
    if (latestPart) yield { ...latestPart, results };
    const latest = [...withLateResults(cellResults(group, members), late).values()];
    latestPart = {
      results: [...lastRow, ...withEarlierTakes(latest, members, resultsIn)],
      cost: totalCost(members.map(({ job }) => job)),
    };
  }
  if (latestPart) yield latestPart;
}
