import { channel } from "node:diagnostics_channel";

/** An app's launcher listens here, and tunes V8 to the workload. In any other program, nothing does. */
export const WORKLOAD_CHANNEL = "longhaul:workload";

/** Each includes the one before. `bulk` is work on users' files, and `large` on a file or a reply of many bytes. */
export type Workload = "jobs" | "bulk" | "large";

const LARGE_BYTES = 2 ** 20;

const listeners = channel(WORKLOAD_CHANNEL);

export function noteWorkload(workload: Workload): void {
  listeners.publish(workload);
}

/** For a file or a reply that has at least this many bytes. */
export function noteBytes(bytes: number): void {
  if (bytes > LARGE_BYTES) noteWorkload("large");
}
