export { type MediaOrder, orderMedia, type WantedRow } from "./order.ts";
export type { InputRow } from "./plan.ts";
export { billedUsd } from "./results.ts";
export { listWorkflow, type MediaWorkflow } from "./workflow.ts";
