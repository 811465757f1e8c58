import { base64Of } from "../openai-images/studio.ts";
import { answerFor, hashOf, jsonAnswerFor } from "./answers.ts";
import { invalidArgument } from "./errors.ts";
import { imageFor } from "./images.ts";
import type { Model } from "./models.ts";
import type { GeminiOptions, Outcome } from "./options.ts";
import { type GenerateRequest, type Part, textOf } from "./requests.ts";

const THOUGHT_TOKENS = 30;
const IMAGE_TOKENS = 1120;

export function tokensIn(text: string): number {
  return Math.ceil(text.length / 4);
}

/** Refuses the settings that are well formed, but wrong for this model or for each other. */
export function checkSettings(model: Model, { generationConfig: config = {} }: GenerateRequest): void {
  const choices = [
    ["Thinking level", config.thinkingConfig?.thinkingLevel, model.thinkingLevels],
    ["Aspect ratio", config.imageConfig?.aspectRatio, model.aspectRatios ?? []],
    ["Image size", config.imageConfig?.imageSize, model.imageSizes ?? []],
  ] as const;
  for (const [setting, value, allowed] of choices) {
    if (value && allowed && !allowed.includes(value)) {
      throw invalidArgument(`${setting} ${value} is not supported for this model.`);
    }
  }
  if (model.kind === "text" && config.responseModalities?.includes("IMAGE")) {
    throw invalidArgument("This model only supports text output.");
  }
  if (model.refusesPenalties && (config.presencePenalty || config.frequencyPenalty)) {
    throw invalidArgument("Penalty is not enabled for this model.");
  }
  if (config.responseSchema && config.responseJsonSchema) {
    throw invalidArgument("response_schema must not be set together with response_json_schema.");
  }
  const mimeType = config.responseMimeType ?? "text/plain";
  if ((config.responseSchema || config.responseJsonSchema) && mimeType === "text/plain") {
    throw invalidArgument("A response schema with a response mime type of 'text/plain' is unsupported.");
  }
}

/** A real model follows its instruction. This one follows a schema with which that ends. */
function schemaInInstruction({ systemInstruction }: GenerateRequest): object | undefined {
  const json = /fits this schema[^{]*(\{.*)$/.exec(textOf(systemInstruction))?.[1];
  return json && JSON.parse(json);
}

function usualAnswer(request: GenerateRequest, prompt: string, answerLength = 0): string {
  const { responseMimeType, responseSchema, responseJsonSchema } = request.generationConfig ?? {};
  const schema = responseSchema ?? responseJsonSchema ?? schemaInInstruction(request);
  if (responseMimeType === "application/json") {
    return JSON.stringify(schema ? jsonAnswerFor(prompt, schema) : { answer: answerFor(prompt) });
  }
  return schema ? String(jsonAnswerFor(prompt, schema)) : answerFor(prompt).padEnd(answerLength, ".");
}

function answerParts(
  model: Model,
  request: GenerateRequest,
  outcome: Outcome | undefined,
  options: GeminiOptions,
): Part[] {
  const prompt = textOf(request.contents.at(-1));
  if (typeof outcome === "object" && "answer" in outcome) return [{ text: outcome.answer }];
  if (typeof outcome === "object" && "image" in outcome) {
    return [
      { inlineData: { mimeType: outcome.mimeType, data: Buffer.from(outcome.image).toString("base64") } },
    ];
  }
  if (outcome === "text-only") return [{ text: "I can describe that scene, but I can't draw it." }];
  if (model.kind === "image") {
    const withText = request.generationConfig?.responseModalities?.includes("TEXT") ?? true;
    const image = imageFor(prompt, request.generationConfig?.imageConfig, options);
    const inlineData = { mimeType: image.type, data: base64Of(image) };
    return [...(withText ? [{ text: "Here is your image." }] : []), { inlineData }];
  }
  const text = usualAnswer(request, prompt, options.answerLength);
  return [{ text: outcome === "cut-off" ? text.slice(0, Math.ceil(text.length / 2)) : text }];
}

interface Candidate {
  content?: { parts: Part[]; role: "model" };
  finishReason: string;
  index: 0;
}

function candidateFor(
  model: Model,
  request: GenerateRequest,
  outcome: Outcome | undefined,
  options: GeminiOptions,
): Candidate {
  if (outcome === "unsafe")
    return { finishReason: model.kind === "image" ? "IMAGE_SAFETY" : "SAFETY", index: 0 };
  const parts = answerParts(model, request, outcome, options);
  for (const part of parts) part.thoughtSignature = "c2lnbmF0dXJl";
  if (outcome === "thought-only") for (const part of parts) part.thought = true;
  if (request.generationConfig?.thinkingConfig?.includeThoughts) {
    parts.unshift({ text: "Working out what is being asked.", thought: true });
  }
  return {
    content: { parts, role: "model" },
    finishReason: outcome === "cut-off" ? "MAX_TOKENS" : "STOP",
    index: 0,
  };
}

/** A `GenerateContentResponse`, the same for a synchronous call and a row of a batch. */
export function generate(
  model: Model,
  request: GenerateRequest,
  outcome: Outcome | undefined,
  options: GeminiOptions,
): object {
  const input = textOf(request.systemInstruction) + request.contents.map(textOf).join("");
  const candidate = outcome === "blocked" ? undefined : candidateFor(model, request, outcome, options);
  const answer = candidate?.content?.parts.filter(({ thought }) => !thought) ?? [];
  const imageTokens = answer.some(({ inlineData }) => inlineData) ? IMAGE_TOKENS : 0;
  const answerTokens = tokensIn(textOf({ parts: answer })) + imageTokens;
  const thinking = options.thinkingTokens?.(textOf(request.contents.at(-1))) ?? THOUGHT_TOKENS;
  const room = Math.max(0, (request.generationConfig?.maxOutputTokens ?? Infinity) - answerTokens);
  const thoughtTokens = model.kind === "text" && answer.length > 0 ? Math.min(thinking, room) : 0;
  const promptTokenCount = tokensIn(input);
  return {
    candidates: candidate && [candidate],
    promptFeedback: candidate ? undefined : { blockReason: "SAFETY" },
    usageMetadata: {
      promptTokenCount,
      candidatesTokenCount: answerTokens || undefined,
      totalTokenCount: promptTokenCount + answerTokens + thoughtTokens,
      promptTokensDetails: [{ modality: "TEXT", tokenCount: promptTokenCount }],
      candidatesTokensDetails: imageTokens ? [{ modality: "IMAGE", tokenCount: imageTokens }] : undefined,
      thoughtsTokenCount: thoughtTokens || undefined,
    },
    modelVersion: model.id,
    responseId: hashOf(input).toString(36),
  };
}
