import type { Snapshot } from "@longhaul/contracts";
import type { EmbedRequest, Fields, GenerateRequest, OutputFacts, Tokens } from "@longhaul/providers/gemini";

export interface TextTask {
  kind: "text";
  /** Written into every request. */
  settings: GenerateRequest;
  /** JSON Schema that every answer has to meet. */
  schema?: Fields;
}

export interface EmbeddingTask {
  kind: "embedding";
  settings: EmbedRequest;
  taskInText: boolean;
  /** The column to embed, in place of a template. */
  column?: string;
}

/** All that is needed to read a sheet and make its requests again. Two equal plans are the same job. */
export interface SheetPlan {
  input: Snapshot;
  sheet?: string;
  encoding?: string;
  template?: string;
  /** The rows have to be Gemini requests. Default: they are if the first one is. */
  holdsRequests?: boolean;
  task: TextTask | EmbeddingTask;
}

/** One batch's worth of requests. A member of the group holds it as `facts.shard`. */
export interface Shard {
  requests: Snapshot;
  /** How many requests it holds. */
  rows: number;
  tokens: Tokens;
  /** How many of the sheet's rows it covers, sent or not. */
  span: number;
}

export const PROBLEMS = [
  "failed",
  "missing",
  "blocked",
  "cut_off",
  "invalid",
  "unreadable",
  "repeated",
  "empty",
] as const;

export type Problem = (typeof PROBLEMS)[number];

/** What a finished group's `facts` hold. */
export interface SheetFacts extends OutputFacts {
  /** Rows by what their `error` starts with, and result lines that matched no row. */
  problems: Partial<Record<Problem | "unmatched", number>>;
  /** Exactly the requests that are still unanswered, ready to be sent again. */
  unanswered: { position: number; shard: Shard }[];
  /** Gemini's names for the batches of every round. */
  batches: string[];
  dimensions?: number;
  /** Cells of the output that were given an apostrophe, so as not to run as formulas. */
  escapedCells?: number;
}
