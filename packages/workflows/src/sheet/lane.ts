import { isDeepStrictEqual } from "node:util";
import { type Inputs, LonghaulError } from "@longhaul/contracts";
import { fieldsOf } from "@longhaul/providers/json-schema";
import type { SheetPlan } from "./plan.ts";
import { openRowRequests } from "./row-requests.ts";
import type { Split } from "./split.ts";

/**
 * Whether version 0.1.0, by its rules of reading, would find the same rows and write the same output. Such an
 * order is stored as that version stores it, so that any process on the ledger can finish it.
 */
export async function suitsFirstRules(
  { options, ...plan }: SheetPlan,
  read: Split,
  inputs: Inputs,
): Promise<boolean> {
  if (!options) return true;
  // That version finds no fields behind a reference or in a union, and would write one column for them all.
  const schema = plan.task.kind === "text" ? plan.task.schema : undefined;
  if (!schema?.properties && fieldsOf(schema).length > 0) return false;
  if (
    read.format === "xlsx" ||
    read.asideRows > 0 ||
    Object.values(options).some((value) => value !== undefined)
  )
    return false;
  try {
    const { columns, layout, reading } = (await openRowRequests(plan, inputs)).sheet;
    return isDeepStrictEqual(
      [columns, layout, reading.headerRow],
      [read.columns, read.layout, read.headerRow],
    );
  } catch (error) {
    if (error instanceof LonghaulError) return false;
    throw error;
  }
}
