import type { Wait } from "@longhaul/job-engine";
import type { ServerContext } from "@modelcontextprotocol/server";
import { declaresTasksExtension, TasksExtension } from "@modelcontextprotocol/server/ext/tasks";
import { ownerOf } from "../mcp/caller.ts";
import type { Answer, ToolCall } from "../mcp/consent.ts";
import type { Runtime } from "../server-definition.ts";
import type { DeferredCall } from "./outcome.ts";
import { LedgerTaskStore } from "./store.ts";

/** Providers let unfinished work expire after two days. */
const TASK_LIFE_MS = 7 * 24 * 60 * 60 * 1000;
const POLL_MS = 2_000;

/** Turns a wait that would block into a task, for a client that can poll one. */
export class WaitsAsTasks extends TasksExtension {
  constructor(runtime: Runtime) {
    super(new LedgerTaskStore(runtime), {
      principal: ownerOf,
      defaultTtlMs: TASK_LIFE_MS,
      defaultPollIntervalMs: POLL_MS,
    });
  }

  /** Only a read-only tool's wait is deferred: it is run again for the result, and a submit owes its id at once. */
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
    // Left out, `ids` means whatever is unfinished, and by the end that would be nothing.
    const pinned = "ids" in tool.input ? { ...args, ids: args.ids || wait.ids } : args;
    return this.create(context, { context: { tool: tool.name, args: pinned, wait } satisfies DeferredCall });
  }
}
