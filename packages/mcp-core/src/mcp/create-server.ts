import { isInputRequiredResult, McpServer, type StandardSchemaWithJSON } from "@modelcontextprotocol/server";
import { understandsLinks, withLinks } from "../resources/links.ts";
import { galleryMeta, registerResources } from "../resources/register.ts";
import { DEMO_NOTICE } from "../runtime.ts";
import type { Runtime } from "../server-definition.ts";
import { LazyTasks } from "../tasks/lazy.ts";
import { schemasOf } from "../tools/schemas.ts";
import type { JsonSchema, Tool } from "../tools/tool.ts";
import { clientNameOf, deskOf, ownerOf } from "./caller.ts";
import { callWithConsent } from "./consent.ts";
import { progressReporter } from "./progress.ts";

type Arguments = Record<string, unknown>;

/** A fresh MCP server over the process's one runtime. The SDK asks for one per connection or request. */
export function createMcpServer(runtime: Runtime, era: "legacy" | "modern" = "modern"): McpServer {
  const { server, demo } = runtime;
  const { name, title, version } = server;
  const instructions = demo ? `${DEMO_NOTICE}\n\n${server.instructions}` : server.instructions;
  const fixed = { listChanged: false };
  const tasks = new LazyTasks(runtime);
  const mcp = new McpServer(
    { name, title, version },
    {
      instructions,
      capabilities: { tools: fixed, prompts: fixed, resources: fixed },
      extensions: era === "modern" ? [tasks] : [],
    },
  );

  for (const tool of runtime.tools) registerTool(mcp, tool, runtime, tasks);
  for (const { name, title, description, text } of server.prompts ?? []) {
    mcp.registerPrompt(name, { title, description }, () => ({
      messages: [{ role: "user", content: { type: "text", text } }],
    }));
  }
  registerResources(mcp, runtime);
  return mcp;
}

function registerTool(mcp: McpServer, tool: Tool, runtime: Runtime, tasks: LazyTasks): void {
  const { name, title, description, annotations } = tool;
  // The SDK does not validate arguments, because `callTool` decodes them first and writes clearer errors.
  const inputSchema = advertised<Arguments>(
    () => schemasOf(tool).input,
    (value) => ({ value: value as Arguments }),
  );
  const outputSchema = advertised(() => schemasOf(tool).output, tool.output["~standard"].validate);
  const listing = { title, description, annotations, inputSchema, outputSchema, _meta: galleryMeta(tool) };
  mcp.registerTool(name, listing, async (args, context) => {
    const invocation = {
      owner: ownerOf(context),
      signal: context.mcpReq.signal,
      onProgress: progressReporter(context),
    };
    const result = await tasks.call({ runtime, tool, args, invocation }, context, (call) =>
      callWithConsent(call, mcp, context),
    );
    // Over HTTP without a session, only the request's header tells the revision.
    const revision =
      mcp.server.getNegotiatedProtocolVersion() ?? context.http?.req?.headers.get("mcp-protocol-version");
    return isInputRequiredResult(result) || !understandsLinks(revision, clientNameOf(mcp, context))
      ? result
      : withLinks(result, deskOf(runtime, context));
  });
}

function advertised<Value>(
  schema: () => JsonSchema,
  validate: StandardSchemaWithJSON<Value>["~standard"]["validate"],
): StandardSchemaWithJSON<Value> {
  return {
    "~standard": { version: 1, vendor: "longhaul", validate, jsonSchema: { input: schema, output: schema } },
  };
}
