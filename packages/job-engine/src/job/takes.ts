import type { JobReport, RowResult, RowWithTakes } from "@longhaul/contracts";
import { groupBy } from "es-toolkit";

/** Gives each row the results that it had in earlier rounds. `resultsIn` is its workflow's reading of members. */
export function withEarlierTakes<Row extends RowResult>(
  rows: readonly Row[],
  members: readonly JobReport[],
  resultsIn: (members: JobReport[]) => RowResult[],
): (Row & RowWithTakes)[] {
  // Whole-number keys are listed in rising order.
  const earlierRounds = Object.values(groupBy(members, ({ job }) => job.round)).slice(0, -1);
  const succeeded = earlierRounds.flatMap((round) =>
    resultsIn(round).filter(({ state }) => state === "succeeded"),
  );
  const takes = groupBy(succeeded, cellOf);
  return rows.map((row) => ({
    ...row,
    earlier: (takes[cellOf(row)] ?? []).filter(({ job }) => job.round < row.job.round),
  }));
}

function cellOf({ number, step = "" }: RowResult): string {
  return `${number} ${step}`;
}
