import { randomBytes } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { z } from "zod";
import {
  type FakeRequest,
  json,
  type Kit,
  type Order,
  type Reply,
  type Route,
  route,
  type Task,
  type TaskOptions,
  type TaskState,
  TaskStore,
} from "../kit/index.ts";
import { findModel, type Input, type Model, modelOfVersion, versionOf } from "./models.ts";
import { notFound, problem } from "./problem.ts";

export interface ReplicateOptions extends TaskOptions {
  /** How many predictions a page of the list holds. Default 100. */
  pageSize?: number;
}

export interface ReplicateOrder extends Order {
  /** As it was sent, without defaults. */
  input: Input;
}

export interface PredictionControls {
  tasks: TaskStore<ReplicateOrder>;
  /** The prediction's deadline passes before it starts: it ends as `aborted`. */
  abort(id: string): void;
  /** An hour has passed since it succeeded: the status stays, but input, output and files are gone. */
  removeData(id: string): void;
}

const STATUS_WORDS: Record<TaskState, string> = {
  queued: "starting",
  running: "processing",
  succeeded: "succeeded",
  failed: "failed",
  cancelled: "canceled",
  expired: "succeeded",
};
const ABORTED = "aborted";
const Creation = z.object({ version: z.string().optional(), input: z.record(z.string(), z.unknown()) });

function fileName(task: Task, index: number): string {
  return `${task.id}/out-${index}.${task.results[index]?.type.split("/")[1]}`;
}

function describe(task: Task<ReplicateOrder>, kit: Kit): object {
  const { id, state, order } = task;
  const model = findModel(order.model);
  const removed = state === "expired";
  const urls = (): string[] => task.results.map((file, index) => kit.files.link(fileName(task, index), file));
  const url = `${kit.url}/v1/predictions/${id}`;
  return {
    id,
    model: model.id,
    version: model.official ? "hidden" : versionOf(model),
    status: task.reason === ABORTED ? ABORTED : (task.statusWord ?? STATUS_WORDS[state]),
    input: removed ? null : order.input,
    output: state === "succeeded" ? model.output(order.input, urls()) : null,
    error: state === "failed" ? task.reason : null,
    logs: state === "running" ? `${Math.floor(task.progress * 100)}%` : "",
    data_removed: removed,
    created_at: new Date(task.createdAt).toISOString(),
    urls: { get: url, cancel: `${url}/cancel` },
  };
}

export function openPredictions(
  kit: Kit,
  { renderMs, pageSize = 100 }: ReplicateOptions,
): { controls: PredictionControls; routes: Route[] } {
  const tasks = new TaskStore<ReplicateOrder>({
    charges: kit.charges,
    renderMs,
    newId: () => randomBytes(13).toString("hex"),
    results: ({ model, input }) => findModel(model).files(findModel(model).input.parse(input)),
    seedDefaults: { model: "demo/sketch", prompt: "A kite", input: { prompt: "A kite" } },
  });
  const find = (id: string | undefined): Task<ReplicateOrder> => tasks.get(id) ?? notFound();

  async function create(
    request: FakeRequest,
    choose: (version?: string) => Model | undefined,
  ): Promise<Reply> {
    const { data } = Creation.safeParse(request.body);
    if (!data) return problem(422, "- input is required");
    const model = choose(data.version);
    if (!model) return problem(422, "The specified version does not exist.");
    const { error } = model.input.safeParse(data.input);
    if (error) {
      return problem(
        422,
        error.issues.map(({ path, message }) => `- input.${path.join(".")}: ${message}`).join("\n"),
      );
    }
    const task = tasks.buy({ model: model.id, prompt: String(data.input.prompt ?? ""), input: data.input });
    const wait = /^wait(?:=(\d+))?$/.exec(String(request.headers.prefer));
    if (!wait) return json({ ...describe(task, kit), status: "starting", output: null }, 201);
    await Promise.race([task.whenEnded(), sleep(Number(wait[1] ?? 60) * 1000, null, { ref: false })]);
    return json(describe(task, kit), 201);
  }

  function createByName(request: FakeRequest): Promise<Reply> {
    const model = findModel(request.params.model);
    return model.official ? create(request, () => model) : notFound();
  }

  function cancel({ params }: FakeRequest): Reply {
    const task = find(params.id);
    if (!task.ended) tasks.setState(task.id, "cancelled");
    return json(describe(task, kit));
  }

  function list({ query }: FakeRequest): Reply {
    const all = tasks.all();
    // The cursor counts from the oldest, so predictions made between two pages do not shift it.
    const end = Number(query.get("cursor") ?? all.length);
    const start = Math.max(0, end - pageSize);
    return json({
      results: all
        .slice(start, end)
        .reverse()
        .map((task) => describe(task, kit)),
      next: start > 0 ? `${kit.url}/v1/predictions?cursor=${start}` : null,
    });
  }

  return {
    controls: {
      tasks,
      abort: (id) => tasks.setState(id, "cancelled", ABORTED),
      removeData(id) {
        tasks.setState(id, "expired");
        const task = find(id);
        for (const index of task.results.keys()) kit.files.remove(fileName(task, index));
      },
    },
    routes: [
      route("submit", "POST /v1/models/*model/predictions", createByName),
      route("submit", "POST /v1/predictions", (request) => create(request, modelOfVersion)),
      route("poll", "GET /v1/predictions/:id", ({ params }) => json(describe(find(params.id), kit))),
      route("cancel", "POST /v1/predictions/:id/cancel", cancel),
      route("list", "GET /v1/predictions", list),
    ],
  };
}
