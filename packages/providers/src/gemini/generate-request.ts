import { LonghaulError } from "@longhaul/contracts";
import { z } from "zod";
import { type Fields, isFields } from "../json.ts";
import type { GeminiModel } from "./catalog.ts";
import { camelCased, checked, content, message } from "./message.ts";

const struct = z.record(z.string(), z.unknown());

const THINKING = {
  thinkingLevel: z.string().toUpperCase(),
  thinkingBudget: z.int(),
  includeThoughts: z.boolean(),
};

const GENERATION = {
  temperature: z.number().min(0).max(2),
  topP: z.number().min(0).max(1),
  topK: z.number(),
  seed: z.int(),
  candidateCount: z.int().min(1),
  maxOutputTokens: z.int().min(1),
  stopSequences: z.array(z.string()),
  presencePenalty: z.number(),
  frequencyPenalty: z.number(),
  responseLogprobs: z.boolean(),
  logprobs: z.int(),
  responseMimeType: z.string(),
  responseSchema: struct,
  responseJsonSchema: struct,
  responseModalities: z.array(z.string()),
  mediaResolution: z.string(),
  imageConfig: struct,
  speechConfig: struct,
  thinkingConfig: message(THINKING),
};

const REQUEST = {
  contents: z.preprocess(asTurns, z.array(content).min(1)),
  systemInstruction: content,
  generationConfig: message(GENERATION),
  safetySettings: z.array(struct),
  tools: z.array(struct),
  toolConfig: struct,
  cachedContent: z.string(),
  model: z.string(),
};

const request = message(REQUEST);
const WRAPPERS = ["config", "generationConfig", "thinkingConfig"];

export type GenerateRequest = Omit<z.output<typeof request>, "model">;

/** Whether a field of this name, wherever it stands, is part of a request. */
export function isRequestField(name: string): boolean {
  const field = camelCased(name);
  return (
    WRAPPERS.includes(field) || [REQUEST, GENERATION, THINKING].some((shape) => Object.hasOwn(shape, field))
  );
}

/**
 * A request, or only its settings, in the shape of the REST API. The SDKs and people put settings a level
 * higher, which Gemini refuses only once the batch runs. A later source overrides an earlier one.
 */
export function toGenerateRequest(sources: readonly Fields[], model?: GeminiModel): GenerateRequest {
  const fields = sources.flatMap(flattened);
  const among = (test: (name: string) => boolean): Fields =>
    Object.fromEntries(fields.filter(([name]) => test(name)));
  const isThinking = (name: string): boolean => Object.hasOwn(THINKING, name);
  const isOutermost = (name: string): boolean => Object.hasOwn(REQUEST, name);

  const generationConfig = among((name) => !isThinking(name) && !isOutermost(name));
  if (fields.some(([name]) => isThinking(name))) generationConfig.thinkingConfig = among(isThinking);
  const shaped = among(isOutermost);
  if (Object.keys(generationConfig).length > 0) shaped.generationConfig = generationConfig;

  // A batch has one model, which its URL names.
  const { model: _model, ...result } = checked(request, shaped);
  checkThinkingLevel(result.generationConfig?.thinkingConfig?.thinkingLevel, model);
  checkPenalties(result, model);
  return result;
}

/** A notice of the settings that the model will take and ignore, if there are any. */
export function ignoredSettings(
  config: GenerateRequest["generationConfig"],
  model: GeminiModel | undefined,
): string[] {
  const ignored = (["temperature", "topP", "topK"] as const).filter((name) => config?.[name] !== undefined);
  return model?.fixedSampling && ignored.length > 0 ? [`${model.id} ignores ${ignored.join(" and ")}.`] : [];
}

function checkPenalties({ generationConfig: config }: GenerateRequest, model: GeminiModel | undefined): void {
  if (model?.fixedSampling && (config?.presencePenalty || config?.frequencyPenalty))
    throw new LonghaulError(`${model.id} takes no presencePenalty or frequencyPenalty`, {
      remedy: "Leave them out",
    });
}

function checkThinkingLevel(level: string | undefined, model: GeminiModel | undefined): void {
  if (!level || !model?.thinkingLevels || model.thinkingLevels.includes(level)) return;
  throw new LonghaulError(`${model.id} has no thinking level ${level}`, {
    remedy: `Use one of ${model.thinkingLevels.join(", ")}`,
  });
}

function flattened(source: Fields): [string, unknown][] {
  return Object.entries(source).flatMap(([key, value]): [string, unknown][] => {
    const name = camelCased(key);
    if (value === undefined || value === null) return [];
    return WRAPPERS.includes(name) && isFields(value) ? flattened(value) : [[name, value]];
  });
}

function asTurns(contents: unknown): unknown {
  const items = [contents].flat();
  const areParts = items.length > 0 && items.every((item) => !isFields(item) || !("parts" in item));
  return areParts ? [{ role: "user", parts: items }] : items;
}
