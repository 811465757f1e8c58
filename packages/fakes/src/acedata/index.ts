import { randomUUID } from "node:crypto";
import { z } from "zod";
import {
  type Fake,
  type FakeRequest,
  hasBearer,
  json,
  type Reply,
  type Route,
  route,
  startFake,
  validate,
} from "../kit/index.ts";
import { type VideoFakeOptions, VideoTasks } from "../media/index.ts";
import { type AceDataOrder, SUBMISSIONS } from "./orders.ts";
import { type AceDataTasks, minimaxTask, outcome, record } from "./records.ts";

export { ACCOUNT_IDENTIFIERS } from "./records.ts";

export interface AceDataOptions extends VideoFakeOptions {
  /** `/sora/*` answers 404 `no_api`, as it may since it was delisted. */
  soraDelisted?: boolean;
  /** `/minimax/tasks` lists MiniMax's own tasks, which do not repeat their request. */
  minimaxTasks?: boolean;
}

export type AceDataFake = Fake & { tasks: AceDataTasks };

const TOKEN = "fake-acedata-token";
const SEED: AceDataOrder = { service: "sora", model: "sora-2", prompt: "made elsewhere" };
const CODES: Record<number, string> = {
  400: "bad_request",
  401: "invalid_token",
  403: "used_up",
  404: "no_api",
  429: "too_many_requests",
};

function error(status: number, message: string): Reply {
  return json({ error: { code: CODES[status] ?? "api_error", message }, trace_id: randomUUID() }, status);
}

const invalid = (message: string): Reply => error(400, message);

// The page sizes are a sibling service's; these two do not document theirs.
const Query = z.discriminatedUnion("action", [
  z.object({ action: z.literal("retrieve"), id: z.string() }),
  z.object({
    action: z.literal("retrieve_batch"),
    ids: z.array(z.string()).optional(),
    offset: z.int().min(0).default(0),
    limit: z.int().min(1).max(100).default(50),
    created_at_min: z.number().default(0),
    created_at_max: z.number().default(Number.MAX_VALUE),
  }),
]);

function isListing({ body }: FakeRequest): boolean {
  const { data } = Query.safeParse(body);
  return data?.action === "retrieve_batch" && data.ids === undefined;
}

function serviceRoutes(service: AceDataOrder["service"], tasks: AceDataTasks, show = record): Route[] {
  async function submit({ body }: FakeRequest): Promise<Reply> {
    const { model, prompt, async, callback_url } = validate(SUBMISSIONS[service], body, invalid);
    const task = tasks.buy({ service, model, prompt, request: body });
    if (async || callback_url) return json({ task_id: task.id });
    await task.whenEnded();
    return json(outcome(tasks, task));
  }

  function lookUp({ body }: FakeRequest): Reply {
    const query = validate(Query, body, invalid);
    if (query.action === "retrieve") {
      const task = tasks.get(query.id);
      return json(task?.order.service === service ? show(tasks, task) : {});
    }
    const ids = query.ids && new Set(query.ids);
    // Newest first, whatever the order of `ids`.
    const found = tasks
      .all()
      .filter(({ id, order }) => order.service === service && (ids?.has(id) ?? true))
      .filter(
        ({ createdAt }) =>
          createdAt / 1000 >= query.created_at_min && createdAt / 1000 <= query.created_at_max,
      )
      .reverse();
    const page = found.slice(query.offset, query.offset + query.limit);
    return json({ items: page.map((task) => show(tasks, task)), count: found.length });
  }

  return [
    route("submit", `POST /${service}/videos`, submit),
    route("list", `POST /${service}/tasks`, lookUp, isListing),
    route("poll", `POST /${service}/tasks`, lookUp),
  ];
}

/** AceDataCloud's Sora, Hailuo and MiniMax services. */
export function startAceData(options: AceDataOptions = {}): Promise<AceDataFake> {
  return startFake((kit) => {
    const tasks = new VideoTasks(kit, options, () => randomUUID(), SEED);
    const sora = options.soraDelisted ? [] : serviceRoutes("sora", tasks);
    return {
      env: { ACEDATACLOUD_API_TOKEN: TOKEN, ACEDATACLOUD_API_BASE_URL: kit.url },
      routes: [
        ...sora,
        ...serviceRoutes("hailuo", tasks),
        ...serviceRoutes("minimax", tasks, options.minimaxTasks ? minimaxTask : record),
      ],
      authorized: (request) => hasBearer(request, TOKEN),
      error,
      refusals: { noCredit: () => error(403, "The balance is used up") },
      controls: { tasks },
    };
  });
}
