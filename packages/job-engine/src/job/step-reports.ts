import type { RowResult, StepReport } from "@longhaul/contracts";
import { groupBy, sumBy } from "es-toolkit";

const FIRST_CELLS = 5;

/** Sums up some of a table's cells, step by step. */
export function stepReportsOf(cells: readonly RowResult[]): StepReport[] {
  return mergeStepReports(
    cells.map((cell) => {
      const { step = "", state, blocked, files } = cell;
      const isFailure = (state === "failed" || state === "unknown") && !blocked;
      return {
        name: step,
        counts: { [blocked ? "blocked" : state]: 1 },
        fileCount: files.length,
        firstSaved: files.length > 0 ? [cell] : [],
        firstFailures: isFailure ? [cell] : [],
      };
    }),
  );
}

/** Makes one report of those that have the same name. They are in the order of their rows. */
export function mergeStepReports(reports: readonly StepReport[]): StepReport[] {
  return Object.values(groupBy(reports, ({ name }) => `step ${name}`)).map((same) => {
    const counts: Record<string, number> = {};
    for (const [name, count] of same.flatMap((report) => Object.entries(report.counts)))
      counts[name] = (counts[name] ?? 0) + count;
    return {
      name: same[0]?.name ?? "",
      counts,
      fileCount: sumBy(same, ({ fileCount }) => fileCount),
      firstSaved: same.flatMap(({ firstSaved }) => firstSaved).slice(0, FIRST_CELLS),
      firstFailures: same.flatMap(({ firstFailures }) => firstFailures).slice(0, FIRST_CELLS),
    };
  });
}
