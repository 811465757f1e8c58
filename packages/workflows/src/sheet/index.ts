// Everything is loaded when it is first needed, so that a server starts without the readers of sheets.

import type { Workflow } from "@longhaul/contracts";
import type { Desk } from "@longhaul/job-engine";
import type { SheetOrder, SheetOrdered } from "./order.ts";
import { SHEET, SHEET_WITH_OPTIONS, type SheetPlan, type StoredPlan } from "./plan.ts";
import type { Split, SplitOptions } from "./split.ts";

export { SECONDS_IN_A_CALL, type Shard, type SheetFacts, type SheetPlan } from "./plan.ts";
export type { SheetOrder, SheetOrdered, Split };

/** Turns a sheet into batches' worth of requests. */
export async function splitSheet(plan: SheetPlan, options: SplitOptions): Promise<Split> {
  return (await import("./split.ts")).split(plan, options);
}

export async function orderSheet(order: SheetOrder, desk: Desk): Promise<SheetOrdered> {
  return (await import("./order.ts")).orderSheet(order, desk);
}

/** A sheet of text rows, bought in batches, which ends in a copy of the input with the answers added. */
export const sheetWorkflow: Workflow<StoredPlan> = {
  name: SHEET,
  async advance({ run, ...plan }, finishing) {
    if (run && finishing.members.length === 0)
      return (await import("./order.ts")).readBehindTheCall({ ...plan, run }, finishing);
    return (await import("./merge.ts")).merge({ ...plan, run }, finishing);
  },
  orderOf: ({ run, ...plan }) => ({ ...plan, limit: run?.limit, dedupe: run?.dedupe, take: run?.take }),
  reuse: async ({ task }, context) => (await import("./copy.ts")).copyAnswers(task, context),
  retry: async (plan, request, context) => (await import("./retry.ts")).planRetry(plan, request, context),
};

/** What a server that runs sheets gives the engine. */
export const sheetWorkflows: readonly Workflow<StoredPlan>[] = [
  sheetWorkflow,
  { ...sheetWorkflow, name: SHEET_WITH_OPTIONS },
];
