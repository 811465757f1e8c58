import { randomUUID } from "node:crypto";
import {
  type FakeRequest,
  json,
  type Kit,
  type Order,
  type Reply,
  type Route,
  refuse,
  route,
  type Task,
  type TaskOptions,
  TaskStore,
} from "../kit/index.ts";
import { appOf, type Input, MODELS, type Model } from "./models.ts";
import type { FalPrice } from "./prices.ts";

export interface FalOptions extends TaskOptions {
  /**
   * Where bad input gets its 422. By default the queue accepts it, and the request completes with the error
   * as its result. Neither way is charged.
   */
  validateAt?: "submit" | "result";
  /** A model's failure shows only in its result, as a bare HTTP 500. */
  bareErrors?: boolean;
}

export interface FalOrder extends Order {
  /** With defaults filled in. */
  input: Input;
  /** What was wrong with the input. */
  problems?: object[];
  /** The sub-path that was asked for, which the model's app does not have. */
  wrongPath?: string;
}

function findModel(id: string | undefined): Model {
  const model = MODELS.find((candidate) => candidate.id === id);
  return model ?? refuse(json({ detail: `Application "${id}" not found` }, 404));
}

/** fal has no failed state: a request that went wrong is COMPLETED, with an error. */
function errorOf(task: Task<FalOrder>): { status: number; detail: unknown; type: string } | undefined {
  if (task.order.problems) return { status: 422, detail: task.order.problems, type: "validation_error" };
  if (task.state === "failed") return { status: 500, detail: task.reason, type: "runner_server_error" };
  if (task.state === "cancelled")
    return { status: 400, detail: "Request was cancelled", type: "client_cancelled" };
  return undefined;
}

export function openQueue(
  kit: Kit,
  options: FalOptions,
  prices: Record<string, FalPrice>,
): { tasks: TaskStore<FalOrder>; routes: Route[] } {
  const tasks = new TaskStore<FalOrder>({
    charges: kit.charges,
    renderMs: options.renderMs,
    newId: () => randomUUID(),
    results: (order) => findModel(order.model).files(order.input),
    seedDefaults: { model: "demo/sketch/fast", prompt: "A kite", input: { prompt: "A kite", num_images: 1 } },
  });

  function links({ id, order }: Task): object {
    const url = `${kit.url}/${appOf(order.model)}/requests/${id}`;
    return { request_id: id, response_url: url, status_url: `${url}/status`, cancel_url: `${url}/cancel` };
  }

  /** A request lives under its app: with the model's sub-path in the URL it is not found. */
  function find({ params }: FakeRequest): Task<FalOrder> {
    const task = tasks.get(params.id);
    if (task && task.state !== "expired" && appOf(task.order.model) === params.app) return task;
    return refuse(json({ status: "NOT_FOUND", detail: "Request not found" }, 404));
  }

  function accept(model: Model, body: unknown): Task<FalOrder> {
    const { data: input, error } = model.input.safeParse(body);
    if (input) return tasks.buy({ model: model.id, prompt: String(input.prompt), input });
    const problems = error.issues.map(({ path, message, code }) => ({
      loc: ["body", ...path],
      msg: message,
      type: code,
    }));
    if (options.validateAt === "submit") refuse(json({ detail: problems }, 422));
    return tasks.seed({ model: model.id, prompt: "", input: {}, problems }, "failed");
  }

  /** The queue knows only apps, so it takes any path below one. */
  function submit({ params: { model: id = "" }, body }: FakeRequest): Reply {
    const sibling =
      MODELS.every((model) => model.id !== id) && MODELS.find((model) => appOf(model.id) === appOf(id));
    const task = sibling
      ? tasks.seed({ model: sibling.id, wrongPath: id.slice(appOf(id).length) })
      : accept(findModel(id), body);
    return json({ status: "IN_QUEUE", ...links(task), queue_position: 0 });
  }

  function status(request: FakeRequest): Reply {
    const task = find(request);
    if (task.state === "queued") return json({ status: "IN_QUEUE", ...links(task), queue_position: 0 }, 202);
    const line = { message: `${Math.floor(task.progress * 100)}%`, timestamp: new Date().toISOString() };
    const common = { ...links(task), logs: request.query.get("logs") === "1" ? [line] : null };
    if (!task.ended) return json({ status: task.statusWord ?? "IN_PROGRESS", ...common }, 202);
    const error = errorOf(task);
    const message = typeof error?.detail === "string" ? error.detail : "Invalid input";
    const outcome = error && !options.bareErrors && { error: message, error_type: error.type };
    return json({ status: "COMPLETED", ...common, metrics: { inference_time: 1.5 }, ...outcome });
  }

  function result(request: FakeRequest): Reply {
    const task = find(request);
    const headers = { "x-fal-request-id": task.id };
    if (!task.ended) return json({ detail: "Request is still in progress" }, 400, headers);
    const { wrongPath } = task.order;
    if (wrongPath !== undefined) return json({ detail: `Path ${wrongPath || "/"} not found` }, 404, headers);
    const error = errorOf(task);
    const type = options.bareErrors ? undefined : error?.type;
    if (error) return json({ detail: error.detail, error_type: type }, error.status, headers);
    const files = task.results.map((content, index) => {
      const name = `${task.id}-${index}.${content.type.split("/")[1]}`;
      return { url: kit.files.link(name, content), content_type: content.type, file_name: name };
    });
    const { model, input } = task.order;
    const units = prices[model]?.billableUnits?.(input);
    const billing = units === undefined ? undefined : { "x-fal-billable-units": String(units) };
    return json(findModel(model).output(input, files), 200, { ...headers, ...billing });
  }

  function cancel(request: FakeRequest): Reply {
    const task = find(request);
    if (task.ended) return json({ status: "ALREADY_COMPLETED" }, 400);
    // Work that has started carries on.
    if (task.state === "running") return json({ status: "CANCELLATION_REQUESTED" }, 202);
    tasks.setState(task.id, "cancelled");
    return json({ status: "OK" });
  }

  return {
    tasks,
    routes: [
      route("poll", "GET /*app/requests/:id/status", status),
      route("result", "GET /*app/requests/:id", result),
      route("cancel", "PUT /*app/requests/:id/cancel", cancel),
      route("submit", "POST /*model", submit),
    ],
  };
}
