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
import { type DeferredCall, type FinalOutcome, outcomeOf } from "./outcome.ts";

interface StoredTask {
  call: DeferredCall;
  createdAt: string;
  ttlMs: number | null;
  pollIntervalMs: number | undefined;
}

type StoredOutcome = FinalOutcome & { lastUpdatedAt: string };

/** One owner's task records. Outcomes hold whole results, so they are kept apart from `tasks`, which `create` scans. */
interface OwnerTasks {
  invocation: Invocation;
  desk: Desk;
  tasks: Records<StoredTask>;
  outcomes: Records<StoredOutcome>;
}

/** Tasks as records in the ledger. Nothing runs for one between polls, so any process can answer the next. */
export class LedgerTaskStore implements TaskStore {
  readonly #runtime: Runtime;

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
  }

  async create({ ttlMs, pollIntervalMs, context, ...access }: CreateTaskParams): Promise<Task> {
    const owned = this.#tasksOf(access);
    await dropExpired(owned);
    const taskId = randomUUID();
    const task = {
      call: context as DeferredCall,
      createdAt: new Date().toISOString(),
      ttlMs,
      pollIntervalMs,
    };
    await owned.tasks.set(taskId, task);
    return { ...describe(taskId, task), status: "working" };
  }

  async get(taskId: string, access?: TaskAccess): Promise<DetailedTask | undefined> {
    const owned = this.#tasksOf(access);
    const task = await find(taskId, owned);
    if (!task) return undefined;
    const ended = await owned.outcomes.get(taskId);
    if (ended) return { ...describe(taskId, task), ...ended };

    const outcome = await outcomeOf(task.call, owned.desk, owned.invocation, this.#runtime);
    const current = outcome.status === "working" ? outcome : await end(taskId, outcome, owned);
    return { ...describe(taskId, task), ...current };
  }

  /** No task here asks for input, so there is nothing to apply. */
  async update(taskId: string, _responses: unknown, access?: TaskAccess): Promise<boolean> {
    return (await find(taskId, this.#tasksOf(access))) !== undefined;
  }

  /** Hosts send this when a wait is merely interrupted, so it ends the wait and never the paid job. */
  async cancel(taskId: string, access?: TaskAccess): Promise<boolean> {
    const owned = this.#tasksOf(access);
    if (!(await find(taskId, owned))) return false;
    await end(taskId, { status: "cancelled" }, owned);
    return true;
  }

  #tasksOf({ principal: owner = LOCAL_OWNER }: TaskAccess = {}): OwnerTasks {
    const { engine, server } = this.#runtime;
    // This signal never aborts: the result is stored for later polls, so one client's disconnect must not cut it
    // short.
    const invocation = { owner, signal: new AbortController().signal };
    const desk = engine.deskFor({ ...invocation, server: server.name, deadline: 0 });
    return {
      invocation,
      desk,
      tasks: desk.records(`${server.name} task`),
      outcomes: desk.records(`${server.name} task ending`),
    };
  }
}

async function find(taskId: string, { tasks }: OwnerTasks): Promise<StoredTask | undefined> {
  const task = z.uuid().safeParse(taskId).success ? await tasks.get(taskId) : undefined;
  return task && !hasExpired(task) ? task : undefined;
}

/** Records a task's final outcome. If another process has already recorded one, that is kept and returned. */
async function end(taskId: string, ending: FinalOutcome, { outcomes }: OwnerTasks): Promise<StoredOutcome> {
  const stored = { ...ending, lastUpdatedAt: new Date().toISOString() };
  return (await outcomes.change(taskId, (first) => first ?? stored)) ?? stored;
}

async function dropExpired({ tasks, outcomes }: OwnerTasks): Promise<void> {
  for (const [taskId, task] of await tasks.all()) {
    if (!hasExpired(task)) continue;
    await outcomes.delete(taskId);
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
