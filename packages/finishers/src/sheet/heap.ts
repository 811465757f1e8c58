import { setFlagsFromString } from "node:v8";
import type { SheetPlan } from "./plan.ts";

const LARGE_INPUT_BYTES = 2 ** 20;

/**
 * A pass over many rows keeps little alive but makes much garbage, to which V8 answers by growing its heap by
 * some 80 MiB. This has it collect sooner. It waits for a large sheet, since changed flags void V8's code cache.
 */
export function keepHeapSmall({ input }: SheetPlan): void {
  if (input.bytes < LARGE_INPUT_BYTES) return;
  setFlagsFromString("--semi-space-growth-factor=1");
  setFlagsFromString("--heap-growing-percent=30");
}
