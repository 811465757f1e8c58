import type { Wait } from "@longhaul/job-engine";
import type { ServerContext } from "@modelcontextprotocol/server";
import { declaresTasksExtension, TasksExtension } from "@modelcontextprotocol/server/ext/tasks";
import { ownerOf } from "../mcp/caller.ts";
import type { Answer, ToolCall } from "../mcp/consent.ts";
import type { Runtime } from "../server-definition.ts";
import { readArguments } from "../tools/arguments.ts";
import type { DeferredCall } from "./outcome.ts";
import { LedgerTaskStore } from "./store.ts";

/** Comfortably longer than the two days after which providers expire unfinished work. */
const TASK_TTL_MS = 7 * 24 * 60 * 60 * 1000;
const POLL_MS = 2_000;

/** Turns a wait that would block into a task, for a client that can poll one. */
export class WaitsAsTasks extends TasksExtension {
  constructor(runtime: Runtime) {
    super(new LedgerTaskStore(runtime), {
      principal: ownerOf,
      defaultTtlMs: TASK_TTL_MS,
      defaultPollIntervalMs: POLL_MS,
    });
  }

  /** Only read-only tools become tasks, since a task calls its tool again, and a submit must return its id at once. */
  async call(call: ToolCall, context: ServerContext, run: (call: ToolCall) => Answer): Answer {
    const { tool, args, invocation } = call;
    if (!tool.annotations.readOnlyHint || !declaresTasksExtension(context)) return run(call);

    const waits: Wait[] = [];
    const result = await run({
      ...call,
      invocation: { ...invocation, deferWait: (wait) => waits.push(wait) },
    });
    const [wait] = waits;
    if (!wait) return result;
    // Without `ids` the tool reports all unfinished jobs, and none would be left by the second call. So they are
    // fixed now.
    const pinned = "ids" in tool.input ? { ...args, ids: readArguments(tool, args).ids ?? wait.ids } : args;
    return this.create(context, { context: { tool: tool.name, args: pinned, wait } satisfies DeferredCall });
  }
}
