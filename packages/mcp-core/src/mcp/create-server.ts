import { LOCAL_OWNER } from "@longhaul/job-engine";
import { McpServer, type ServerContext, type StandardSchemaWithJSON } from "@modelcontextprotocol/server";
import { DEMO_NOTICE, type Runtime } from "../runtime.ts";
import { type JsonSchema, schemasOf } from "../tools/schemas.ts";
import type { Tool } from "../tools/tool.ts";
import { callWithConsent } from "./consent.ts";
import { progressReporter } from "./progress.ts";

type Arguments = Record<string, unknown>;

/** A fresh MCP server over the process's one runtime. The SDK asks for one per connection or request. */
export function createMcpServer(runtime: Runtime): McpServer {
  const { server, engine, demo } = runtime;
  const { name, title, version, vocabulary } = server;
  const instructions = demo ? `${DEMO_NOTICE}\n\n${server.instructions}` : server.instructions;
  const fixed = { listChanged: false };
  const mcp = new McpServer(
    { name, title, version },
    { instructions, capabilities: { tools: fixed, prompts: fixed, resources: fixed } },
  );

  for (const tool of runtime.tools) registerTool(mcp, tool, runtime);
  for (const { name, title, description, text } of server.prompts ?? []) {
    mcp.registerPrompt(name, { title, description }, () => ({
      messages: [{ role: "user", content: { type: "text", text } }],
    }));
  }
  for (const { uri, name, description, read } of server.resources ?? []) {
    const mimeType = "application/json";
    mcp.registerResource(name, uri, { description, mimeType }, async (_uri, context) => {
      const { signal } = context.mcpReq;
      const desk = engine.deskFor({ owner: ownerOf(context), server: server.name, signal, deadline: 0 });
      return {
        contents: [{ uri, mimeType, text: JSON.stringify(await read({ desk, vocabulary, signal })) }],
      };
    });
  }
  return mcp;
}

function registerTool(mcp: McpServer, tool: Tool, runtime: Runtime): void {
  const { name, title, description, annotations } = tool;
  // Arguments pass the SDK unchecked, because `callTool` decodes them first and words the errors.
  const inputSchema = advertised<Arguments>(
    () => schemasOf(tool).input,
    (value) => ({ value: value as Arguments }),
  );
  const outputSchema = advertised(() => schemasOf(tool).output, tool.output["~standard"].validate);
  mcp.registerTool(name, { title, description, annotations, inputSchema, outputSchema }, (args, context) => {
    const invocation = {
      owner: ownerOf(context),
      signal: context.mcpReq.signal,
      onProgress: progressReporter(context),
    };
    return callWithConsent({ runtime, tool, args, invocation }, mcp, context);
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

function ownerOf(context: ServerContext): string {
  return context.http?.authInfo?.clientId ?? LOCAL_OWNER;
}
