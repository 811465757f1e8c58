import type { Finisher } from "@longhaul/contracts";
import { type SheetPlan, sheetWorkflow } from "@longhaul/workflows/sheet";

/** @deprecated Import these from `@longhaul/providers/gemini`. */
export type { EmbeddingTask, TextTask } from "@longhaul/providers/gemini";
/** @deprecated Import these from `@longhaul/providers/json-schema`. */
export { compileSchema, toJsonSchema } from "@longhaul/providers/json-schema";
/** @deprecated Import these from `@longhaul/workflows/sheet`. */
export {
  type Shard,
  type SheetFacts,
  type SheetPlan,
  type Split,
  splitSheet,
} from "@longhaul/workflows/sheet";

/** @deprecated Use `sheetWorkflow` from `@longhaul/workflows/sheet`. */
export const sheetFinisher: Finisher<SheetPlan> = { name: sheetWorkflow.name, finish: sheetWorkflow.advance };

/** @deprecated Give the engine `sheetWorkflow` among its `workflows`. */
export const finishers: readonly Finisher[] = [sheetFinisher];
