import { LonghaulError } from "@longhaul/contracts";
import type { Fields } from "../json.ts";
import { compileSchema, toJsonSchema } from "../json-schema/index.ts";
import type { GeminiModel } from "./catalog.ts";
import type { EmbedRequest, TaskType } from "./embedding.ts";
import { type GenerateRequest, toGenerateRequest } from "./generate-request.ts";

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

/** What is asked of every row of a sheet. It is stored in the group's plan, and so in its fingerprint. */
export type RowTask = TextTask | EmbeddingTask;

export interface Question {
  systemInstruction?: string;
  responseSchema?: Fields;
  config?: Fields;
}

/** Checks the settings and the schema before a row is read. */
export async function textTask(
  { systemInstruction, responseSchema, config = {} }: Question,
  model?: GeminiModel,
): Promise<TextTask> {
  const given = toGenerateRequest([config, { systemInstruction: systemInstruction || undefined }], model);
  if (given.contents)
    throw new LonghaulError("config cannot hold contents", { remedy: "Pass the text as the prompt" });
  const { responseSchema: googleSchema, responseJsonSchema, ...generation } = given.generationConfig ?? {};
  const asked = responseSchema ?? responseJsonSchema ?? googleSchema;
  if (!asked) return { kind: "text", settings: given };

  const schema = toJsonSchema(asked);
  await compileSchema(schema);
  const generationConfig = {
    ...generation,
    responseMimeType: "application/json",
    responseJsonSchema: schema,
  };
  return { kind: "text", settings: { ...given, generationConfig }, schema };
}

export function embeddingTask(
  { taskType, dimensions, textField }: { taskType?: TaskType; dimensions?: number; textField?: string },
  model?: GeminiModel,
): EmbeddingTask {
  const settings = { taskType, outputDimensionality: dimensions };
  return {
    kind: "embedding",
    settings,
    taskInText: model?.taskInText ?? false,
    column: textField || undefined,
  };
}
