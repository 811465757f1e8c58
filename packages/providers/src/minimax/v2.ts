import type { HttpRequest } from "@longhaul/contracts";
import { type Call, type Ending, type Handle, ProviderError, type Status } from "@longhaul/contracts";
import { z } from "zod";
import { lenient, verdictIn } from "../tolerance.ts";
import { VIDEO_FLOOR_USD } from "../video/catalog.ts";
import type { VideoProvider, VideoRequest } from "../video/request.ts";
import {
  createdAround,
  hasFailed,
  isSafeToDelete,
  POLL_MS,
  saveVideo,
  type TaskHandle,
  taskHandle,
  type VideoLink,
  videoLink,
} from "../video/tasks.ts";
import { isV1Model, v2Catalog } from "./catalog.ts";
import { create, isTaskId, minimax, readSuccess } from "./service.ts";
import { quoteV2, type V2Request, v2Request } from "./v2-request.ts";
import { hasSettingsOf, statusOfV2, type V2Task, v2Task } from "./v2-task.ts";

const TASKS = "/v2/query/video_generation";
const PAGE = 50;
/** "record not found" comes with HTTP 500, but is permanent. */
const NO_SUCH_TASK = /record not found|invalid task_id/i;

const oneTask = z.object({ task: v2Task });
const listing = z.object({ items: z.array(v2Task).nullish() });
const deletion = z.object({ action: lenient(z.string()) });

async function query(id: string, call: Call): Promise<V2Task | undefined> {
  const isAnswer = verdictIn(oneTask, ({ task }) => hasFailed(task.status));
  const response = await call.http.request({ url: `${TASKS}/${encodeURIComponent(id)}`, isAnswer });
  if (!response.ok && (response.status === 404 || NO_SUCH_TASK.test(response.text))) return undefined;
  return readSuccess(response, oneTask, call).task;
}

async function list(filter: HttpRequest["query"], call: Call): Promise<V2Task[]> {
  const response = await call.http.request({
    url: TASKS,
    query: { page_num: 1, page_size: PAGE, ...filter },
  });
  return readSuccess(response, listing, call).items ?? [];
}

/** Fetches many tasks at once. Returns `undefined` if MiniMax rejects or ignores the filter by ids. */
async function listByIds(ids: string[], call: Call): Promise<V2Task[] | undefined> {
  try {
    const tasks = await list({ "filter.task_ids": ids }, call);
    return tasks.every(({ id }) => ids.includes(id)) ? tasks : undefined;
  } catch (error) {
    if (error instanceof ProviderError && ["rejected", "not_found"].includes(error.fault)) return undefined;
    throw error;
  }
}

/** The list's filter is unconfirmed, so a task of ours that the list omits is queried by its id. */
async function poll(handles: readonly TaskHandle[], call: Call): Promise<Map<string, Status<VideoLink>>> {
  const ids = handles.map(({ id }) => id);
  const listed = ids.length > 1 ? await listByIds(ids, call) : undefined;
  const statuses = new Map(listed?.map((task) => [task.id, statusOfV2(task)]));
  const left = handles.filter(({ id, foreign }) => !statuses.has(id) && !(listed && foreign));
  await Promise.all(
    left.map(async ({ id }) => {
      try {
        const task = await query(id, call);
        if (task) statuses.set(id, statusOfV2(task));
      } catch (error) {
        // One task that cannot be read must not hold back those that were listed.
        if (!listed?.length) throw error;
        statuses.set(id, { state: "running" });
      }
    }),
  );
  return statuses;
}

async function cancel({ id }: Handle, call: Call): Promise<Ending | undefined> {
  if (!(await isSafeToDelete(async () => (await query(id, call))?.status, call))) return undefined;
  const response = await call.http.request({
    method: "DELETE",
    url: `/v2/video_generation/${encodeURIComponent(id)}`,
  });
  return readSuccess(response, deletion, call).action === "deleted"
    ? { state: "expired", reason: "It ended just as it was being cancelled, and MiniMax deleted its record." }
    : { state: "cancelled", reason: "Cancelled while it was queued, free of charge.", billed: false };
}

/** The H3 models. */
export const minimaxV2: VideoProvider<VideoRequest, V2Request, VideoLink, TaskHandle> = {
  name: "minimax-v2",
  service: minimax,
  catalog: v2Catalog,
  limits: { pollMs: POLL_MS, pollBatch: PAGE, inFlight: 30, perMinute: 300 },
  floorUsd: VIDEO_FLOOR_USD,
  submitsThroughHttp: true,
  stored: { request: v2Request, handle: taskHandle, result: videoLink },
  suits: ({ model }, models) => !isV1Model(model, models),
  quote: (asked, { models }) => quoteV2(asked, v2Catalog, models),
  submit: ({ request }, call) => create("/v2/video_generation", request, call),
  poll,
  collect: saveVideo,
  cancel,
  // Records do not repeat the prompt, so time and settings are all there is to go by.
  async find({ request, sentAt }, call) {
    const alike = (await list({ "filter.model": request.model }, call)).filter(
      (task) => createdAround(task.created_at, sentAt) && hasSettingsOf(task, request),
    );
    return { handles: alike.map(({ id }) => ({ id })), certain: false };
  },
  recognise: (id) => (isTaskId(id) ? { id, foreign: true } : undefined),
};
