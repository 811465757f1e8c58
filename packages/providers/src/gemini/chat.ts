import type { Call, Provider } from "@longhaul/contracts";
import type { TextReply, TextRequest } from "../text/request.ts";
import { callApi, modelUrl } from "./api.ts";
import { partOf } from "./attachment.ts";
import { type Tariff, tariffOf } from "./catalog.ts";
import type { GenerateRequest } from "./generate-request.ts";
import type { Content } from "./message.ts";
import { answerText, generateReply, shortfallOf } from "./reply.ts";
import { gemini } from "./service.ts";
import { estimateTokens, mostTokens, TEXT_FLOOR_USD, tokensUsed } from "./tokens.ts";

const REPLY_MS = 45_000;

/** One side's message in a conversation. Callers store it and pass it back unread. */
export type Turn = Content;

export interface ChatReply extends TextReply {
  safetyRatings?: unknown[];
  /** The question and its answer, to add to the history. Empty if nothing was answered. */
  turns: Turn[];
}

export interface ChatQuote {
  provider: Pick<Provider, "name" | "service" | "floorUsd">;
  /** The size of the whole conversation as it will be sent. */
  bytes: number;
  /** Absent when the price is unknown. */
  estimateUsd: number | undefined;
  /** With the reply at its limit. */
  worstUsd: number | undefined;
  /** The reply's limit, where it had to be lowered. */
  loweredTo: number | undefined;
  /** The paid request. */
  send(): Promise<ChatReply>;
}

/** Prices the next turn of a conversation, without sending it. The reply's limit is lowered to fit `limitUsd`. */
export async function quoteChat(
  request: TextRequest,
  history: readonly Turn[],
  call: Call,
  limitUsd = Infinity,
): Promise<ChatQuote> {
  const { model, prompt, attach = [], maxOutputTokens: asked } = request;
  const files = await Promise.all(attach.map((attachment) => partOf(attachment, call.inputs)));
  const question: Turn = { role: "user", parts: [...files, { text: prompt }] };
  const contents = [...history, question];
  const bytes = Buffer.byteLength(JSON.stringify(contents));
  const tariff = tariffOf(model, { batch: false }, call.models);

  const estimate = estimateTokens(bytes, asked);
  const most = { ...estimate, output: asked ?? mostTokens("", bytes).output };
  // If even the usual answer does not fit, the call is refused over its estimate.
  const fitting = tariff ? Math.max(estimate.output, outputWithin(limitUsd, most.input, tariff)) : Infinity;
  const loweredTo = fitting < most.output ? fitting : undefined;

  async function send(): Promise<ChatReply> {
    const json = { contents, ...settingsOf({ ...request, maxOutputTokens: loweredTo ?? asked }) };
    const url = modelUrl(model, "generateContent");
    const reply = await callApi(call, { url, json, timeoutMs: REPLY_MS }, generateReply);
    const { content, finishReason, safetyRatings } = reply.candidates?.[0] ?? {};
    const [usage, billed] = [reply.usageMetadata, tokensUsed(reply)];
    return {
      text: answerText(reply),
      incomplete: shortfallOf(reply)?.reason,
      finishReason,
      safetyRatings,
      tokens: {
        prompt: usage?.promptTokenCount ?? 0,
        answer: usage?.candidatesTokenCount ?? 0,
        thinking: usage?.thoughtsTokenCount ?? 0,
        total: usage?.totalTokenCount ?? 0,
      },
      usd: billed && tariff?.(billed),
      turns: content?.parts?.length ? [question, { role: "model", parts: content.parts }] : [],
    };
  }

  const provider = { name: "gemini-chat-v1beta", service: gemini, floorUsd: TEXT_FLOOR_USD };
  const worstUsd = tariff?.({ ...most, output: loweredTo ?? most.output });
  return { provider, bytes, estimateUsd: tariff?.(estimate), worstUsd, loweredTo, send };
}

function outputWithin(usd: number, input: number, tariff: Tariff): number {
  const forInput = tariff({ input, output: 0 });
  const forEach = tariff({ input, output: 1 }) - forInput;
  return forEach > 0 ? Math.floor((usd - forInput) / forEach) : Infinity;
}

export function settingsOf({ system, schema, temperature, maxOutputTokens }: TextRequest): GenerateRequest {
  return {
    systemInstruction: system ? { parts: [{ text: system }] } : undefined,
    generationConfig: {
      temperature,
      maxOutputTokens,
      ...(schema && { responseMimeType: "application/json", responseJsonSchema: schema }),
    },
  };
}
