import { channel } from "node:diagnostics_channel";

/** An app's launcher listens here, and tunes V8 to the workload. In any other program, nothing does. */
export const WORKLOAD_CHANNEL = "longhaul:workload";

/** `bulk` is work on users' files or on large replies. */
export type Workload = "jobs" | "bulk";

const listeners = channel(WORKLOAD_CHANNEL);

export function noteWorkload(workload: Workload): void {
  listeners.publish(workload);
}
