import type { McpServer } from "@modelcontextprotocol/server";
import { understandsLinks } from "../resources/links.ts";
import { registerResources } from "../resources/register.ts";
import { DEMO_NOTICE } from "../runtime.ts";
import type { Runtime } from "../server-definition.ts";
import { LazyTasks } from "../tasks/lazy.ts";
import type { Tool } from "../tools/tool.ts";
import { clientNameOf, ownerOf } from "./caller.ts";
import { callWithConsent } from "./consent.ts";
import { type Implementation, ListedServer } from "./listed-server.ts";
import { listingOf } from "./listing.ts";
import { progressReporter } from "./progress.ts";

/** A fresh MCP server over the process's one runtime. The SDK asks for one per connection or request. */
export function createMcpServer(runtime: Runtime, era: "legacy" | "modern" = "modern"): McpServer {
  const { server, demo, tools } = runtime;
  const instructions = demo ? `${DEMO_NOTICE}\n\n${server.instructions}` : server.instructions;
  const tasks = new LazyTasks(runtime);
  const mcp = new ListedServer(
    listingOf({ ...server, instructions, tools }),
    era === "modern" ? [tasks] : [],
  );
  completeServer(mcp, runtime, tasks);
  return mcp;
}

/** Gives a server all that its listing lacks: what its tools do, its prompts and its resources. */
export function completeServer(mcp: ListedServer, runtime: Runtime, tasks = new LazyTasks(runtime)): void {
  for (const tool of runtime.tools) mcp.implement(tool.name, implementationOf(tool, mcp, runtime, tasks));
  for (const { name, title, description, text } of runtime.server.prompts ?? []) {
    mcp.registerPrompt(name, { title, description }, () => ({
      messages: [{ role: "user", content: { type: "text", text } }],
    }));
  }
  registerResources(mcp, runtime);
}

function implementationOf(tool: Tool, mcp: McpServer, runtime: Runtime, tasks: LazyTasks): Implementation {
  return {
    validateResult: (value) => tool.output["~standard"].validate(value),
    call(args, context) {
      // Over HTTP without a session, only the request's header tells the revision.
      const revision =
        mcp.server.getNegotiatedProtocolVersion() ?? context.http?.req?.headers.get("mcp-protocol-version");
      const invocation = {
        owner: ownerOf(context),
        signal: context.mcpReq.signal,
        onProgress: progressReporter(context),
        takesLinks: understandsLinks(revision, clientNameOf(mcp, context)),
      };
      return tasks.call({ runtime, tool, args, invocation }, context, (call) =>
        callWithConsent(call, mcp, context),
      );
    },
  };
}
