import { embeddingFor } from "./answers.ts";
import { GoogleError, invalidArgument } from "./errors.ts";
import type { FileStore } from "./file-store.ts";
import { checkSettings, generate, tokensIn } from "./generate.ts";
import type { Model } from "./models.ts";
import type { GeminiOptions, InlineFile, Outcome } from "./options.ts";
import { embedRequest, type GenerateRequest, generateRequest, parse, textOf } from "./requests.ts";

/** A request that has passed validation, and can be answered now or in a batch. */
export interface Task {
  prompt: string;
  files: InlineFile[];
  /** Throws a `GoogleError` where the outcome is an error. */
  answer(outcome: Outcome | undefined, options: GeminiOptions): object;
}

export function throwIfError(outcome: Outcome | undefined): void {
  if (outcome === "error") throw new GoogleError(13, "An internal error has occurred.");
  if (typeof outcome === "object" && "error" in outcome) {
    throw new GoogleError(outcome.error.code, outcome.error.message);
  }
}

export function generationTask(model: Model, request: GenerateRequest, files: FileStore): Task {
  checkSettings(model, request);
  for (const { parts } of request.contents) {
    for (const { fileData } of parts) if (fileData) files.usable(fileData.fileUri);
  }
  return {
    prompt: textOf(request.contents.at(-1)),
    files: (request.contents.at(-1)?.parts ?? []).flatMap(({ inlineData }) =>
      inlineData ? { mimeType: inlineData.mimeType, bytes: Buffer.from(inlineData.data, "base64") } : [],
    ),
    answer(outcome, options) {
      throwIfError(outcome);
      return generate(model, request, outcome, options);
    },
  };
}

export function embeddingTask(model: Model, body: unknown): Task {
  const { content, taskType, outputDimensionality } = parse(embedRequest, body);
  const prompt = textOf(content);
  if (!prompt) throw invalidArgument("The content to embed contains an empty part.");
  if (taskType && model.id === "gemini-embedding-2") {
    throw invalidArgument("task_type is not supported for this model.");
  }
  return {
    prompt,
    files: [],
    answer(outcome) {
      throwIfError(outcome);
      const embedding = { values: embeddingFor(prompt, model.id, outputDimensionality) };
      return model.id === "gemini-embedding-001"
        ? { embedding, tokenCount: String(tokensIn(prompt)) }
        : { embedding, usageMetadata: { promptTokenCount: tokensIn(prompt) } };
    },
  };
}

/** A row of a batch. As users report, its `responseJsonSchema` is ignored. */
export function batchTaskFor(model: Model, body: unknown, files: FileStore): Task {
  if (model.kind === "embedding") return embeddingTask(model, body);
  const request = parse(generateRequest, body);
  delete request.generationConfig?.responseJsonSchema;
  return generationTask(model, request, files);
}
