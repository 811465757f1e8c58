import { z } from "zod";
import {
  type FakeRequest,
  json,
  type Reply,
  type Route,
  refuse,
  route,
  serveContent,
  type Task,
  validate,
} from "../kit/index.ts";
import type { VideoTasks } from "../media/index.ts";
import type { Flavour } from "./flavours.ts";
import { type GatewayOrder, readOrder } from "./order.ts";

export type GatewayTasks = VideoTasks<GatewayOrder>;
type GatewayTask = Task<GatewayOrder>;

const WORDS = {
  queued: "queued",
  running: "in_progress",
  succeeded: "completed",
  failed: "failed",
  cancelled: "failed",
  // The record outlives the content.
  expired: "completed",
};

const Listing = z.object({
  after: z.string().optional(),
  limit: z.coerce.number().int().min(1).max(100).default(20),
  order: z.enum(["asc", "desc"]).default("desc"),
});

function describe(task: GatewayTask, flavour: Flavour): object {
  const { model, prompt, seconds, size, remixedFrom = null } = task.order;
  const words = flavour.hidesFailures ? { ...WORDS, failed: "completed" } : WORDS;
  const done = words[task.state] === "completed";
  const error = { message: task.reason, ...(!flavour.bareReplies && { code: "generation_failed" }) };
  return {
    id: task.id,
    object: "video",
    model,
    status: task.status(words),
    progress: Math.floor(task.progress * 100),
    ...(!flavour.terse && { prompt }),
    seconds,
    size,
    created_at: task.createdAtSeconds,
    completed_at: done ? task.createdAtSeconds : null,
    expires_at: done ? task.createdAtSeconds + (task.state === "expired" ? 0 : 3600) : null,
    remixed_from_video_id: remixedFrom,
    error: words[task.state] === "failed" ? error : null,
  };
}

export function videoRoutes(tasks: GatewayTasks, flavour: Flavour, models: string[] | undefined): Route[] {
  const invalid = (message: string): Reply => flavour.error(400, message);
  const find = ({ params }: FakeRequest): GatewayTask =>
    tasks.get(params.id) ?? refuse(flavour.error(404, `Video ${params.id} not found`));

  function buy(order: GatewayOrder): Reply {
    if (models?.includes(order.model) === false) return flavour.error(404, `Model ${order.model} not found`);
    const task = tasks.buy(order);
    const receipt = { id: task.id, status: "queued", created_at: task.createdAtSeconds };
    if (flavour.terse) return json(receipt);
    return json({
      ...describe(task, flavour),
      ...receipt,
      progress: 0,
      completed_at: null,
      expires_at: null,
    });
  }

  function remix(request: FakeRequest): Reply {
    const { prompt } = validate(z.object({ prompt: z.string().min(1) }), request.body, invalid);
    const { id, order, state } = find(request);
    return state === "succeeded"
      ? buy({ ...order, prompt, remixedFrom: id })
      : invalid("The video is not ready");
  }

  function poll(request: FakeRequest): Reply {
    const task = find(request).reported();
    return json(describe(task, flavour), task.state === "failed" ? flavour.failedStatus : 200);
  }

  function download(request: FakeRequest): Reply {
    const task = find(request);
    if (task.state === "succeeded") return serveContent(request, tasks.video(task));
    if (task.state === "failed" && flavour.hidesFailures) return flavour.error(500, task.reason);
    return flavour.error(404, task.state === "expired" ? "The video has expired" : "The video is not ready");
  }

  function list({ query }: FakeRequest): Reply {
    const { after, limit, order } = validate(Listing, Object.fromEntries(query), invalid);
    const all = order === "asc" ? tasks.all() : tasks.all().reverse();
    const rest = all.slice(all.findIndex((task) => task.id === after) + 1);
    const page = rest.slice(0, limit);
    const data = page.map((task) => describe(task, flavour));
    return json({ object: "list", data, has_more: rest.length > limit, last_id: page.at(-1)?.id ?? null });
  }

  function remove(request: FakeRequest): Reply {
    const task = find(request);
    const { id, ended } = task;
    if (!ended && flavour.deletes === "ended") return invalid("The video is still being processed");
    tasks.remove(task);
    return json(
      flavour.bareReplies ? { id, status: "deleted" } : { id, deleted: true, object: "video.deleted" },
    );
  }

  return [
    route("submit", "POST /v1/videos", (request) => buy(readOrder(request, flavour))),
    route("poll", "GET /v1/videos/:id", poll),
    route("download", "GET /v1/videos/:id/content", download),
    ...(flavour.remixes ? [route("submit", "POST /v1/videos/:id/remix", remix)] : []),
    ...(flavour.lists ? [route("list", "GET /v1/videos", list)] : []),
    ...(flavour.deletes ? [route("cancel", "DELETE /v1/videos/:id", remove)] : []),
  ];
}
