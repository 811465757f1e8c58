import { isDeepStrictEqual } from "node:util";
import type { HttpResponse } from "@longhaul/contracts";
import {
  type Call,
  type Handle,
  type Provider,
  ProviderError,
  type Receipt,
  readReply,
} from "@longhaul/contracts";
import { z } from "zod";
import { hasSettingsOf } from "../minimax/v2-task.ts";
import { lenient, verdictIn } from "../tolerance.ts";
import { VIDEO_FLOOR_USD } from "../video/catalog.ts";
import { withDataUrls } from "../video/media.ts";
import {
  createdAround,
  describeError,
  errorField,
  jsonBody,
  POLL_MS,
  postOrder,
  saveVideo,
  type TaskHandle,
  taskHandle,
  type VideoLink,
  videoLink,
} from "../video/tasks.ts";
import { type Task, taskList } from "./records.ts";
import { acedata, refusalIn } from "./service.ts";

const PAGE = 50;
const SEARCH_MARGIN_SECONDS = 60;

const reply = z.object({
  task_id: lenient(z.string().min(1)),
  success: lenient(z.boolean()),
  error: errorField,
});

function readReceipt(response: HttpResponse, call: Call, ifGone: string): Receipt<Handle> {
  if (!response.ok) throw refusalIn(response, call, ifGone);
  const { task_id: id, success, error } = readReply(call, reply, response.json);
  if (id && success === false) {
    return {
      state: "failed",
      reason: `AceDataCloud failed task ${id} at once: ${describeError(error) ?? "no reason given"}`,
    };
  }
  if (!id) throw refusalIn(response, call, ifGone);
  return { state: "accepted", handle: { id } };
}

/** What AceDataCloud's video services have in common: all but the request. None can cancel. */
export function route(
  path: "sora" | "hailuo" | "minimax",
  ifGone: string,
): Omit<Provider<never, object, VideoLink, TaskHandle>, "quote" | "catalog"> {
  async function retrieve(filter: object, call: Call): Promise<Task[]> {
    const json = { action: "retrieve_batch", ...filter };
    const isAnswer = verdictIn(taskList, (tasks) => tasks.some(({ status }) => status.state === "failed"));
    const response = await call.http.request({ url: `/${path}/tasks`, json, safe: true, isAnswer });
    if (!response.ok) throw refusalIn(response, call, ifGone);
    return readReply(call, taskList, response.json);
  }

  return {
    name: `acedata-${path}`,
    service: acedata,
    limits: { pollMs: POLL_MS, pollBatch: PAGE },
    floorUsd: VIDEO_FLOOR_USD,
    submitsThroughHttp: true,
    stored: { request: jsonBody, handle: taskHandle, result: videoLink },
    async submit({ request }, call) {
      // Without `async` or a callback, the call would block until the video is made.
      const response = await postOrder(`/${path}/videos`, { ...request, async: true }, call);
      return readReceipt(response, call, ifGone);
    },
    async poll(handles, call) {
      const tasks = await retrieve({ ids: handles.map(({ id }) => id), limit: PAGE }, call).catch(
        (error: unknown) => {
          // If the route is closed, ids that a user gave are reported as unknown. Our own tasks are polled until it reopens.
          const isClosed = error instanceof ProviderError && error.fault === "model";
          if (isClosed && handles.every(({ foreign }) => foreign)) return [];
          throw error;
        },
      );
      return new Map(tasks.map(({ id, status }) => [id, status]));
    },
    collect: saveVideo,
    async find({ request, sentAt }, call) {
      const sent = jsonBody.parse(await withDataUrls(request, call.inputs));
      const recent = await retrieve(
        { created_at_min: sentAt / 1_000 - SEARCH_MARGIN_SECONDS, limit: PAGE },
        call,
      );
      const around = recent.filter((task) => createdAround(task.created_at, sentAt));
      const same = around.filter(({ request: theirs }) =>
        Object.entries(sent).every(([name, value]) => isDeepStrictEqual(theirs?.[name], value)),
      );
      // H3 tasks may be listed as MiniMax lists them, without their request.
      const alike = around.filter((task) => !task.request && hasSettingsOf(task, sent));
      const certain = same.length > 0;
      return { handles: (certain ? same : alike).map(({ id }) => ({ id })), certain };
    },
    recognise: (id) => (/^[\w-]+$/.test(id) ? { id, foreign: true } : undefined),
  };
}
