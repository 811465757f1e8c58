import { isWebUrl, LonghaulError } from "@longhaul/contracts";
import type { EmbeddingTask, SheetPlan, TextTask } from "@longhaul/finishers/sheet";
import type { Desk } from "@longhaul/job-engine";
import {
  type Fields,
  type GeminiModel,
  gemini,
  type TaskType,
  toGenerateRequest,
} from "@longhaul/providers/gemini";
import { compileSchema, toJsonSchema } from "@longhaul/providers/json-schema";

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

export interface FileArguments {
  inputFile: string;
  sheet?: string;
  encoding?: string;
  prompt?: string;
}

/** Takes the snapshot that everything after it reads, so that editing the file changes nothing. */
export async function planFile(
  { inputFile, sheet, encoding, prompt }: FileArguments,
  task: SheetPlan["task"],
  desk: Desk,
): Promise<SheetPlan> {
  const { formatOf, LIMITS } = await import("@longhaul/sheets");
  const isUrl = isWebUrl(inputFile);
  const format = formatOf(isUrl ? inputFile.replace(/[?#].*/s, "") : inputFile);
  const input = await desk.files.snapshot(inputFile, {
    maxBytes: LIMITS.fileBytes[format],
    http: isUrl ? desk.connect(gemini).http : undefined,
  });
  return {
    input,
    sheet: sheet || undefined,
    encoding: encoding || undefined,
    template: prompt || undefined,
    task,
  };
}
