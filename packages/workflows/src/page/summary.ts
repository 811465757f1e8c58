// What a row's cells come to together, for the results table and the gallery alike.

import { fromMicros, type RowResult, type RowState, toMicros } from "@longhaul/contracts";
import { sumBy } from "es-toolkit";
import { billedUsd } from "../media/results.ts";
import { type CellResult, cellUsd } from "../table/results.ts";

const WORST_FIRST: readonly RowState[] = ["pending", "unknown", "failed", "cancelled", "succeeded"];

/** Undefined for a row with no cells. */
export function stateOfRow(cells: readonly RowResult[]): RowState | undefined {
  return WORST_FIRST.find((each) => cells.some(({ state }) => state === each));
}

/** Undefined where a price is unknown. */
export function usdOfRow(cells: readonly RowResult[]): number | undefined {
  const costs = cells.map((cell) => (isOfTable(cell) ? cellUsd(cell) : billedUsd(cell)));
  return costs.includes(undefined) ? undefined : fromMicros(sumBy(costs, (usd = 0) => toMicros(usd)));
}

export function isOfTable(result: RowResult): result is CellResult {
  return result.step !== undefined;
}
