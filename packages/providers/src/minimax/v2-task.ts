import type { Status } from "@longhaul/contracts";
import { z } from "zod";
import { lenient } from "../tolerance.ts";
import { describeError, errorField, statusOf, type VideoLink } from "../video/tasks.ts";

export const v2Task = z.lazy(() =>
  z.object({
    id: z.string(),
    status: z.string(),
    content: lenient(z.object({ url: z.string().min(1) })),
    error: errorField,
    created_at: lenient(z.number()),
    model: lenient(z.string()),
    resolution: lenient(z.string()),
    duration: lenient(z.number()),
  }),
);

export type V2Task = z.output<typeof v2Task>;

export function statusOfV2({ status, content, error }: V2Task): Status<VideoLink> {
  const reading = statusOf(status, { result: content, reason: describeError(error) });
  // Only a queued task can be cancelled, and that is free.
  return reading.state === "cancelled" ? { ...reading, billed: false } : reading;
}

export type V2Settings = Pick<V2Task, "model" | "resolution" | "duration">;

/** These are all that a task's record repeats of its request. */
export function hasSettingsOf(
  task: V2Settings,
  request: Partial<Record<keyof V2Settings, unknown>>,
): boolean {
  return (["model", "resolution", "duration"] as const).every((name) => task[name] === request[name]);
}
