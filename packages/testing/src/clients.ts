import type { Readable, Writable } from "node:stream";
import {
  Client as ModernClient,
  StreamableHTTPClientTransport as ModernHttp,
} from "@modelcontextprotocol/client";
import type { TasksClientExtension } from "@modelcontextprotocol/client/ext/tasks";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import type { RequestOptions } from "@modelcontextprotocol/sdk/shared/protocol.js";
import { type CallToolResult, ElicitRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import type { JsonSchemaType, JsonSchemaValidator } from "@modelcontextprotocol/sdk/validation";
import { AjvJsonSchemaValidator } from "@modelcontextprotocol/sdk/validation/ajv";

export interface ClientOptions {
  /** `legacy`, the default, is `@modelcontextprotocol/sdk`, which most hosts run. `modern` speaks 2026-07-28. */
  era?: "legacy" | "modern";
  /** Makes the client a modern one that declares tasks. Each connection needs its own. */
  tasks?: TasksClientExtension;
  /** Declares elicitation, and answers each question. `accept` ticks every box, and `enter` leaves each as it stands. */
  answer?(question: string): "accept" | "enter" | "decline" | "cancel";
  /** What the client calls itself. */
  name?: string;
  /** The bearer token for HTTP. */
  token?: string;
}

export type Channel = { url: URL } | { stdout: Readable; stdin: Writable };

export interface Connected {
  client: Client | ModernClient;
  callTool(name: string, args: Record<string, unknown>, options?: RequestOptions): Promise<CallToolResult>;
}

interface Question {
  message: string;
  requestedSchema?: { properties: Record<string, { type: string; default?: unknown }> };
}

type Response = { action: "accept" | "decline" | "cancel"; content?: Record<string, boolean> };

/** The SDK compiles every output schema for every client. This compiles each schema once. */
class CachingValidator extends AjvJsonSchemaValidator {
  readonly #compiled = new Map<string, JsonSchemaValidator<unknown>>();

  override getValidator<Data>(schema: JsonSchemaType): JsonSchemaValidator<Data> {
    const key = JSON.stringify(schema);
    const validate = this.#compiled.get(key) ?? super.getValidator(schema);
    this.#compiled.set(key, validate);
    return validate as JsonSchemaValidator<Data>;
  }
}

const jsonSchemaValidator = new CachingValidator();

export async function connect(
  channel: Channel,
  { tasks, era = tasks ? "modern" : "legacy", answer, name = "longhaul-testing", token }: ClientOptions,
): Promise<Connected> {
  const identity = { name, version: "0.0.0" };
  const capabilities = answer ? { elicitation: {} } : {};
  const http = { requestInit: { headers: new Headers(token ? { authorization: `Bearer ${token}` } : {}) } };
  const elicit = ({ params }: { params: Question }): Response => {
    const action = answer?.(params.message) ?? "cancel";
    if (action === "decline" || action === "cancel") return { action };
    const boxes = Object.entries(params.requestedSchema?.properties ?? {});
    const ticks = boxes.map(([name, box]) => [name, action === "accept" || box.default === true]);
    return { action: "accept", content: Object.fromEntries(ticks) };
  };
  // The SDK's own stdio client hides the process, which tests need in order to kill it and read its output.
  const pipes = (streams: Exclude<Channel, { url: URL }>): StdioServerTransport =>
    new StdioServerTransport(streams.stdout, streams.stdin);

  if (era === "legacy") {
    const client = new Client(identity, { capabilities, jsonSchemaValidator });
    if (answer) client.setRequestHandler(ElicitRequestSchema, elicit);
    await client.connect(
      "url" in channel ? new StreamableHTTPClientTransport(channel.url, http) : pipes(channel),
    );
    return {
      client,
      callTool: async (name, args, options) =>
        (await client.callTool({ name, arguments: args }, undefined, options)) as CallToolResult,
    };
  }
  const client = new ModernClient(identity, {
    capabilities,
    extensions: tasks ? [tasks] : [],
    versionNegotiation: { mode: { pin: "2026-07-28" } },
  });
  if (answer) client.setRequestHandler("elicitation/create", elicit);
  await client.connect("url" in channel ? new ModernHttp(channel.url, http) : (pipes(channel) as never));
  return {
    client,
    callTool: async (name, args, options) =>
      (await client.callTool({ name, arguments: args }, options as never)) as CallToolResult,
  };
}
