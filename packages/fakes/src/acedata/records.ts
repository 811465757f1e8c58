import type { Task } from "../kit/index.ts";
import type { VideoTasks } from "../media/index.ts";
import type { AceDataOrder } from "./orders.ts";

export type AceDataTasks = VideoTasks<AceDataOrder>;
type AceDataTask = Task<AceDataOrder>;

/** Every record carries these, and none of them should reach a model. */
export const ACCOUNT_IDENTIFIERS = {
  user_id: "fake-account-user",
  application_id: "fake-account-application",
  credential_id: "fake-account-credential",
  api_id: "fake-account-api",
};

/** The shapes in which unfinished work is reported. Tasks take them in turn. */
const PENDING = [
  undefined,
  { success: true, data: [{ state: "pending", video_url: "" }] },
  null,
  { success: false, error: "upstream is busy, retrying" },
  { data: [] },
];

/** What a blocking submit returns, and a record holds as `response`. */
export function outcome(tasks: AceDataTasks, task: AceDataTask): object | null | undefined {
  const ids = { task_id: task.id, trace_id: `trace-${task.id}` };
  if (task.reason) return { success: false, ...ids, error: { code: "api_error", message: task.reason } };
  if (!task.ended && task.statusWord === undefined) return PENDING[(task.serial - 1) % PENDING.length];

  const { service, model, prompt } = task.order;
  const state = task.statusWord ?? task.state;
  // Hailuo's examples say `state` and its schema `status`, so its tasks alternate.
  const bySchema = service === "hailuo" && task.serial % 2 === 0;
  const item = {
    id: `video-${task.id}`,
    video_url: task.state === "succeeded" ? tasks.link(task) : "",
    ...(service === "hailuo" && { model, prompt, first_image_url: null }),
    ...(bySchema ? { status: state === "succeeded" ? "completed" : state } : { state }),
  };
  return { success: true, ...ids, data: [item] };
}

export function record(tasks: AceDataTasks, task: AceDataTask): object {
  const { model, prompt, request = { model, prompt } } = task.order;
  return {
    _id: task.serial.toString(16).padStart(24, "0"),
    id: task.id,
    ...ACCOUNT_IDENTIFIERS,
    created_at: task.createdAt / 1000,
    trace_id: `trace-${task.id}`,
    request,
    response: outcome(tasks, task),
  };
}

export function minimaxTask(tasks: AceDataTasks, task: AceDataTask): object {
  const { model, resolution, duration } = Object(task.order.request);
  const content = task.state === "succeeded" ? { url: tasks.link(task) } : undefined;
  return {
    id: task.id,
    status: task.state,
    created_at: task.createdAtSeconds,
    model,
    resolution,
    duration,
    content,
  };
}
