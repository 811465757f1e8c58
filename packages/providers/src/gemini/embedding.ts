import { z } from "zod";
import type { Fields } from "../json.ts";
import { camelCased, checked, content, message } from "./message.ts";

/** What each task type is for, and what it is called in the text of a model that has no `taskType`. */
export const TASKS = {
  SEMANTIC_SIMILARITY: { phrase: "sentence similarity", use: "Comparing texts, recommendations, duplicates" },
  CLASSIFICATION: { phrase: "classification", use: "Sorting texts into given labels" },
  CLUSTERING: { phrase: "clustering", use: "Grouping texts without labels" },
  RETRIEVAL_DOCUMENT: { phrase: undefined, use: "The documents that a search looks through" },
  RETRIEVAL_QUERY: { phrase: "search result", use: "The queries of a search" },
  CODE_RETRIEVAL_QUERY: { phrase: "code retrieval", use: "Queries, in words, for code" },
  QUESTION_ANSWERING: { phrase: "question answering", use: "Questions that documents should answer" },
  FACT_VERIFICATION: { phrase: "fact checking", use: "Claims to find evidence for" },
} as const;

export type TaskType = keyof typeof TASKS;

export const TASK_TYPES = Object.keys(TASKS) as [TaskType, ...TaskType[]];
export const DEFAULT_TASK: TaskType = "RETRIEVAL_DOCUMENT";

const request = message({
  content,
  taskType: z.enum(TASK_TYPES),
  title: z.string(),
  outputDimensionality: z.int().min(128).max(3072),
  model: z.string(),
});

export type EmbedRequest = Omit<z.output<typeof request>, "model">;

/** Checks an embedding request. A later source overrides an earlier one. */
export function toEmbedRequest(sources: readonly Fields[]): EmbedRequest {
  const fields = sources.flatMap(Object.entries).filter(([, value]) => value !== undefined && value !== null);
  const { model: _model, ...result } = checked(
    request,
    Object.fromEntries(fields.map(([name, value]) => [camelCased(name), value])),
  );
  return result;
}

/** Names the task in the way that the model takes it. */
export function withTask(
  { taskType = DEFAULT_TASK, ...request }: EmbedRequest,
  taskInText: boolean,
): EmbedRequest {
  if (!taskInText) return { ...request, taskType };
  const { title = "none", content, ...settings } = request;
  const { phrase } = TASKS[taskType];
  const prefix = phrase ? `task: ${phrase} | query: ` : `title: ${title} | text: `;
  const parts = content?.parts ?? [];
  const first = parts.findIndex(({ text }) => text !== undefined);
  return {
    content: { parts: parts.map((part, at) => (at === first ? { text: prefix + part.text } : part)) },
    ...settings,
  };
}

const embedReply = z.object({ embedding: z.object({ values: z.array(z.number()).min(1) }) });

export function vectorOf(response: unknown): number[] | undefined {
  return embedReply.safeParse(response).data?.embedding.values;
}
