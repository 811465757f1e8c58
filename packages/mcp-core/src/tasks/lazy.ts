import type { ServerContext, ServerExtension, ServerExtensionContext } from "@modelcontextprotocol/server";
import type { Answer, ToolCall } from "../mcp/consent.ts";
import type { Runtime } from "../server-definition.ts";
import type { WaitsAsTasks } from "./extension.ts";

/** The tasks extension, loaded only once a connection sets it up, which one of an older protocol never does. */
export class LazyTasks implements ServerExtension {
  readonly id = "io.modelcontextprotocol/tasks";
  readonly #runtime: Runtime;
  #extension: WaitsAsTasks | undefined;

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
  }

  async setup(context: ServerExtensionContext): Promise<void> {
    const { WaitsAsTasks } = await import("./extension.ts");
    this.#extension = new WaitsAsTasks(this.#runtime);
    this.#extension.setup(context);
  }

  call(call: ToolCall, context: ServerContext, run: (call: ToolCall) => Answer): Answer {
    return this.#extension ? this.#extension.call(call, context, run) : run(call);
  }
}
