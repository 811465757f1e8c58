import type { Reply, Vocabulary } from "@longhaul/formatters";
import type { Desk } from "@longhaul/job-engine";
import type { z } from "zod";

export type JsonSchema = z.core.JSONSchema.JSONSchema;

export interface Annotations {
  readOnlyHint: boolean;
  destructiveHint: boolean;
  idempotentHint: boolean;
  openWorldHint: boolean;
}

/** The kinds of effect that a tool can have, as complete sets of annotations. */
export const EFFECTS = {
  /** Reads the ledger or a catalog. */
  readsLocally: { readOnlyHint: true, destructiveHint: false, idempotentHint: true, openWorldHint: false },
  /** Asks a provider, free of charge. */
  readsRemotely: { readOnlyHint: true, destructiveHint: false, idempotentHint: true, openWorldHint: true },
  /** Spends money. Idempotent, because the same call again is the same job. */
  buys: { readOnlyHint: false, destructiveHint: false, idempotentHint: true, openWorldHint: true },
  /** Stops or deletes something. */
  destroys: { readOnlyHint: false, destructiveHint: true, idempotentHint: true, openWorldHint: true },
} as const satisfies Record<string, Annotations>;

export interface ToolContext {
  desk: Desk;
  vocabulary: Vocabulary;
  /** Aborts when the caller has gone, or its time is up. */
  signal: AbortSignal;
}

export interface ToolReply<Data> extends Reply<Data> {
  /** One small picture. Some hosts drop it, so the reply must also work without. */
  image?: { content: Uint8Array; mimeType: string };
}

/** Registration, the manual, the listings and the convention tests all read this one value. */
export interface Tool<Input extends z.ZodRawShape = z.ZodRawShape, Output extends z.ZodObject = z.ZodObject> {
  name: string;
  title: string;
  description: string;
  /** For `--toolsets`. A tool without one is always served. */
  toolset?: string;
  input: Input;
  output: Output;
  annotations: Annotations;
  handler(
    args: z.output<z.ZodObject<Input>>,
    context: ToolContext,
  ): ToolReply<z.input<Output>> | Promise<ToolReply<z.input<Output>>>;
}

/** Checks a handler against its schemas, and gives a value that fits in a list with other tools. */
export function defineTool<Input extends z.ZodRawShape, Output extends z.ZodObject>(
  tool: Tool<Input, Output>,
): Tool {
  return tool as unknown as Tool;
}
