import {
  McpServer,
  type ServerContext,
  type ServerExtension,
  type StandardSchemaWithJSON,
} from "@modelcontextprotocol/server";
import type { ListedTool, Listing } from "../server-definition.ts";
import type { JsonSchema } from "../tools/tool.ts";
import type { Answer } from "./consent.ts";

type Arguments = Record<string, unknown>;
type Validate<Value> = StandardSchemaWithJSON<Value>["~standard"]["validate"];

export interface Implementation {
  call(args: Arguments, context: ServerContext): Answer;
  validateResult: Validate<unknown>;
}

/** An MCP server that can greet a host and list its tools before anything implements them. */
export class ListedServer extends McpServer {
  readonly #implementations = new Map<string, Implementation>();

  constructor({ name, title, version, instructions, tools }: Listing, extensions: ServerExtension[] = []) {
    const fixed = { listChanged: false };
    const capabilities = { tools: fixed, prompts: fixed, resources: fixed };
    super({ name, title, version }, { instructions, capabilities, extensions });
    for (const tool of tools) this.#list(tool);
  }

  implement(name: string, implementation: Implementation): void {
    this.#implementations.set(name, implementation);
  }

  // Prompts and resources may be registered after the handshake, but always before a host can list them.
  override sendPromptListChanged(): void {}
  override sendResourceListChanged(): void {}

  #list({ name, title, description, annotations, input, output, meta }: ListedTool): void {
    // The SDK does not validate arguments, because `callTool` decodes them first and writes clearer errors.
    const inputSchema = advertised<Arguments>(input, (value) => ({ value: value as Arguments }));
    const outputSchema = advertised(output, (value) => this.#implementation(name).validateResult(value));
    this.registerTool(
      name,
      { title, description, annotations, inputSchema, outputSchema, _meta: meta },
      (args, context) => this.#implementation(name).call(args, context),
    );
  }

  #implementation(name: string): Implementation {
    const implementation = this.#implementations.get(name);
    if (!implementation) throw new Error(`${name} is listed, but nothing implements it`);
    return implementation;
  }
}

function advertised<Value>(schema: JsonSchema, validate: Validate<Value>): StandardSchemaWithJSON<Value> {
  const jsonSchema = { input: () => schema, output: () => schema };
  return { "~standard": { version: 1, vendor: "longhaul", validate, jsonSchema } };
}
