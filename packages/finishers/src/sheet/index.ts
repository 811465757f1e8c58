import type { Finisher } from "@longhaul/contracts";
import type { SheetPlan } from "./plan.ts";
import type { Split, SplitOptions } from "./split.ts";

export { compileSchema, toJsonSchema } from "@longhaul/providers/json-schema";
export type { EmbeddingTask, Shard, SheetFacts, SheetPlan, TextTask } from "./plan.ts";
export type { Split } from "./split.ts";

/** Turns a sheet into the shards that `sheetFinisher` puts together again. */
export async function splitSheet(plan: SheetPlan, options: SplitOptions): Promise<Split> {
  return (await import("./split.ts")).split(plan, options);
}

export const sheetFinisher: Finisher<SheetPlan> = {
  name: "sheet",
  finish: async (plan, finishing) => (await import("./merge.ts")).merge(plan, finishing),
};

export const finishers: readonly Finisher[] = [sheetFinisher];
