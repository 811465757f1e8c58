import { explain, formatBytes, LonghaulError, slug } from "@longhaul/contracts";
import { costSchema, excerpt, formatCost, lines } from "@longhaul/formatters";
import type { Desk } from "@longhaul/job-engine";
import { ARGUMENT, defineTool, EFFECTS } from "@longhaul/mcp-core";
import {
  answerText,
  type Content,
  callApi,
  chooseModel,
  DEFAULT_MODELS,
  estimateTokens,
  type GenerateReply,
  gemini,
  generateReply,
  modelUrl,
  shortfallOf,
  tariffOf,
  tokensUsed,
} from "@longhaul/providers/gemini";
import { z } from "zod";
import { modelArgument, temperature, wholeNumber } from "../arguments.ts";
import { attachmentOf } from "../files/uploads.ts";
import { addTurns, conversationId, conversationsOf, newConversationId } from "./conversations.ts";

const REPLY_MS = 45_000;
/** About the million tokens that a model can read. */
const LARGEST_CONVERSATION_BYTES = 4e6;
/** As JSON, which can be longer than the text. */
const INLINE_CHARACTERS = 20_000;
const EXCERPT_CHARACTERS = 3_000;

export const chat = defineTool({
  name: "chat",
  title: "Ask Gemini",
  toolset: "chat",
  description:
    "Sends one message to Gemini, with any uploaded files and the conversation so far, and returns its reply. Use it for a single question or to try a prompt; for many rows batch_process costs half. Every call is billed, a repeat too, and counts towards the budget. The reply has to come within 45 seconds, and a long one is saved to a file. A blocked or cut-off reply says so; a file that is gone is an error before anything is billed.",
  input: {
    message: z
      .string()
      .min(1)
      .describe("The question or instruction. Earlier turns of the conversation are sent with it."),
    model: modelArgument(DEFAULT_MODELS.chat),
    fileUris: z.array(z.string()).max(100).optional().describe("URIs from upload_file, to attach."),
    temperature,
    maxTokens: wholeNumber(1, 500_000, 15_000).describe("Most tokens of reply, thinking included."),
    conversationId: conversationId.optional().describe("Continues that conversation. Default: a new one."),
    maxCostUsd: ARGUMENT.maxCostUsd,
  },
  output: z.object({
    response: z.string(),
    responseFile: z.string().optional(),
    conversationId: z.string(),
    model: z.string(),
    usage: z.record(z.string(), z.number()),
    cost: costSchema,
    filesProcessed: z.number(),
    finishReason: z.string().optional(),
    safetyRatings: z.array(z.unknown()).optional(),
    notices: z.array(z.string()),
    next: z.string(),
  }),
  annotations: { ...EFFECTS.buys, idempotentHint: false },
  async handler({ message, fileUris = [], conversationId = newConversationId(), ...settings }, { desk }) {
    const { id: model, notices } = chooseModel(settings.model, "text", desk.models);
    const files = await Promise.all(
      fileUris.map(async (uri) => ({ fileData: await attachmentOf(uri, desk) })),
    );
    const question: Content = { role: "user", parts: [...files, { text: message }] };
    const history = (await conversationsOf(desk).get(conversationId))?.turns ?? [];
    const { reply, usd } = await ask([...history, question], { ...settings, model, label: message }, desk);

    const { content, finishReason, safetyRatings } = reply.candidates?.[0] ?? {};
    const whole = answerText(reply);
    const shortfall = shortfallOf(reply);
    if (shortfall) notices.push(`${shortfall.reason}.`);
    // The reply is paid for, so failing to store it must not also lose it.
    const warn = (error: unknown): undefined =>
      void notices.push(`The reply could not be stored: ${explain(error)}`);
    if (content?.parts?.length)
      await addTurns(conversationId, [question, { role: "model", parts: content.parts }], desk).catch(warn);
    const isLong = JSON.stringify(whole).length > INLINE_CHARACTERS;
    const responseFile = isLong ? await desk.files.save(`${slug(message)}.md`, whole).catch(warn) : undefined;

    const link = responseFile && (await desk.files.linkTo(responseFile));
    const response = isLong ? excerpt(whole, EXCERPT_CHARACTERS) : whole;
    const cost = { usd, basis: usd === undefined ? "unknown" : "reported" } as const;
    const next = responseFile
      ? `Read the whole reply at ${link ?? responseFile}`
      : `To follow up, call chat with conversationId ${conversationId}.`;
    return {
      text: lines(notices, response, `${model}, ${formatCost(cost)}. ${next}`),
      data: {
        response,
        responseFile,
        conversationId,
        model,
        usage: usageOf(reply),
        cost,
        filesProcessed: files.length,
        finishReason,
        safetyRatings,
        notices,
        next,
      },
    };
  },
});

interface Settings {
  model: string;
  label: string;
  maxTokens: number;
  temperature?: number;
  maxCostUsd?: number;
}

function ask(
  contents: Content[],
  settings: Settings,
  desk: Desk,
): Promise<{ reply: GenerateReply; usd?: number }> {
  const { model, label, maxTokens, temperature, maxCostUsd } = settings;
  const bytes = Buffer.byteLength(JSON.stringify(contents));
  if (bytes > LARGEST_CONVERSATION_BYTES) {
    throw new LonghaulError(
      `The conversation would be over the limit of ${formatBytes(LARGEST_CONVERSATION_BYTES)}`,
      {
        remedy: "Start a new one, and attach long text with upload_file",
      },
    );
  }
  const call = desk.connect(gemini);
  const tariff = tariffOf(model, { batch: false }, desk.models);
  const estimateUsd = tariff?.(estimateTokens(bytes, maxTokens));
  const provider = { name: "gemini-chat-v1beta", service: gemini };
  return desk.spend({ provider, model, label, estimateUsd, maxCostUsd }, async () => {
    const json = { contents, generationConfig: { temperature, maxOutputTokens: maxTokens } };
    const reply = await callApi(
      call,
      { url: modelUrl(model, "generateContent"), json, timeoutMs: REPLY_MS },
      generateReply,
    );
    const tokens = tokensUsed(reply);
    return { reply, usd: tokens && tariff?.(tokens) };
  });
}

function usageOf({ usageMetadata: used }: GenerateReply): Record<string, number> {
  return {
    promptTokens: used?.promptTokenCount ?? 0,
    completionTokens: used?.candidatesTokenCount ?? 0,
    thoughtsTokenCount: used?.thoughtsTokenCount ?? 0,
    totalTokens: used?.totalTokenCount ?? 0,
  };
}
