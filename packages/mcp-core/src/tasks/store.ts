import { randomUUID } from "node:crypto";
import { type Desk, LOCAL_OWNER, type Records } from "@longhaul/job-engine";
import type {
  CreateTaskParams,
  DetailedTask,
  Task,
  TaskAccess,
  TaskStore,
} from "@modelcontextprotocol/server/ext/tasks";
import { z } from "zod";
import type { Runtime } from "../server-definition.ts";
import type { Invocation } from "../tools/call.ts";
import { type DeferredCall, type Ending, outcomeOf } from "./outcome.ts";

interface StoredTask {
  call: DeferredCall;
  createdAt: string;
  ttlMs: number | null;
  pollIntervalMs: number | undefined;
}

type StoredEnding = Ending & { lastUpdatedAt: string };

/** One owner's tasks. Endings hold whole results, so they are kept apart from what each new task looks through. */
interface Shelf {
  invocation: Invocation;
  desk: Desk;
  tasks: Records<StoredTask>;
  endings: Records<StoredEnding>;
}

/** Tasks as records in the ledger. Nothing runs for one between polls, so any process can answer the next. */
export class LedgerTaskStore implements TaskStore {
  readonly #runtime: Runtime;

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
  }

  async create({ ttlMs, pollIntervalMs, context, ...access }: CreateTaskParams): Promise<Task> {
    const shelf = this.#shelfOf(access);
    await dropExpired(shelf);
    const taskId = randomUUID();
    const task = {
      call: context as DeferredCall,
      createdAt: new Date().toISOString(),
      ttlMs,
      pollIntervalMs,
    };
    await shelf.tasks.set(taskId, task);
    return { ...describe(taskId, task), status: "working" };
  }

  async get(taskId: string, access?: TaskAccess): Promise<DetailedTask | undefined> {
    const shelf = this.#shelfOf(access);
    const task = await find(taskId, shelf);
    if (!task) return undefined;
    const ended = await shelf.endings.get(taskId);
    if (ended) return { ...describe(taskId, task), ...ended };

    const outcome = await outcomeOf(task.call, shelf.desk, shelf.invocation, this.#runtime);
    const standing = outcome.status === "working" ? outcome : await end(taskId, outcome, shelf);
    return { ...describe(taskId, task), ...standing };
  }

  /** No task here asks for input, so there is nothing to apply. */
  async update(taskId: string, _responses: unknown, access?: TaskAccess): Promise<boolean> {
    return (await find(taskId, this.#shelfOf(access))) !== undefined;
  }

  /** Hosts send this when a wait is merely interrupted, so it ends the wait and never the paid job. */
  async cancel(taskId: string, access?: TaskAccess): Promise<boolean> {
    const shelf = this.#shelfOf(access);
    if (!(await find(taskId, shelf))) return false;
    await end(taskId, { status: "cancelled" }, shelf);
    return true;
  }

  #shelfOf({ principal: owner = LOCAL_OWNER }: TaskAccess = {}): Shelf {
    const { engine, server } = this.#runtime;
    // A result is stored for every later poll, so one poll's going away must not cut it short.
    const invocation = { owner, signal: new AbortController().signal };
    const desk = engine.deskFor({ ...invocation, server: server.name, deadline: 0 });
    return {
      invocation,
      desk,
      tasks: desk.records(`${server.name} task`),
      endings: desk.records(`${server.name} task ending`),
    };
  }
}

async function find(taskId: string, { tasks }: Shelf): Promise<StoredTask | undefined> {
  const task = z.uuid().safeParse(taskId).success ? await tasks.get(taskId) : undefined;
  return task && !hasExpired(task) ? task : undefined;
}

/** The first ending stands, whichever process records it. */
async function end(taskId: string, ending: Ending, { endings }: Shelf): Promise<StoredEnding> {
  const stored = { ...ending, lastUpdatedAt: new Date().toISOString() };
  return (await endings.change(taskId, (first) => first ?? stored)) ?? stored;
}

async function dropExpired({ tasks, endings }: Shelf): Promise<void> {
  for (const [taskId, task] of await tasks.all()) {
    if (!hasExpired(task)) continue;
    await endings.delete(taskId);
    await tasks.delete(taskId);
  }
}

function hasExpired({ createdAt, ttlMs }: StoredTask): boolean {
  return ttlMs !== null && Date.now() > Date.parse(createdAt) + ttlMs;
}

function describe(
  taskId: string,
  { createdAt, ttlMs, pollIntervalMs }: StoredTask,
): Pick<Task, "taskId" | "createdAt" | "lastUpdatedAt" | "ttlMs" | "pollIntervalMs"> {
  return { taskId, createdAt, lastUpdatedAt: new Date().toISOString(), ttlMs, pollIntervalMs };
}
