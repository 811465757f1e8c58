import { setFlagsFromString } from "node:v8";

const LARGE_PASS_BYTES = 2 ** 20;

/**
 * A pass over many rows keeps little alive but makes much garbage, to which V8 answers by growing its heap by
 * some 80 MiB. This has it collect sooner. It waits for a large pass, since changed flags void V8's code cache.
 */
export function keepHeapSmall(bytesToRead: number): void {
  if (bytesToRead < LARGE_PASS_BYTES) return;
  setFlagsFromString("--semi-space-growth-factor=1");
  setFlagsFromString("--heap-growing-percent=30");
}
