import { explain, formatBytes, formatUsd, LonghaulError, slug } from "@longhaul/contracts";
import { costSchema, excerpt, formatCost, lines } from "@longhaul/formatters";
import { afterPaying } from "@longhaul/job-engine";
import { ARGUMENT, defineTool, EFFECTS } from "@longhaul/mcp-core";
import { chooseModel, DEFAULT_MODELS, gemini, ignoredSettings, quoteChat } from "@longhaul/providers/gemini";
import { z } from "zod";
import { modelArgument, temperature, wholeNumber } from "../arguments.ts";
import { attachmentOf } from "../files/uploads.ts";
import { addTurns, conversationId, conversationsOf, newConversationId } from "./conversations.ts";

/** About the million tokens that a model can read. */
const LARGEST_CONVERSATION_BYTES = 4e6;
/** Measured as JSON, which can be longer than the text. */
const INLINE_CHARACTERS = 20_000;
const EXCERPT_CHARACTERS = 3_000;

export const chat = defineTool({
  name: "chat",
  title: "Ask Gemini",
  toolset: "chat",
  description:
    "Sends one message to Gemini, with any uploaded files and the conversation so far, and returns its reply. Use it for a single question or to try a prompt; for many rows batch_process costs half. Every call is billed, a repeat too. The reply has to come within 45 seconds.",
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
    const { id: model, entry, notices } = chooseModel(settings.model, "text", desk.models);
    const { maxTokens: maxOutputTokens, temperature, maxCostUsd } = settings;
    notices.push(...ignoredSettings({ temperature }, entry));
    const attach = await Promise.all(fileUris.map((uri) => attachmentOf(uri, desk)));
    const history = (await conversationsOf(desk).get(conversationId))?.turns ?? [];
    const request = { model, prompt: message, attach, maxOutputTokens, temperature };
    const limitUsd = await desk.limitFor(maxCostUsd);
    const { bytes, loweredTo, send, ...quote } = await quoteChat(
      request,
      history,
      desk.connect(gemini),
      limitUsd,
    );
    if (bytes > LARGEST_CONVERSATION_BYTES) {
      throw new LonghaulError(
        `The conversation would be over the limit of ${formatBytes(LARGEST_CONVERSATION_BYTES)}`,
        {
          remedy: "Start a new one, and attach long text with upload_file",
        },
      );
    }
    const reply = await desk.spend({ ...quote, model, label: message, maxCostUsd }, send);
    if (loweredTo) {
      const limit = limitUsd === maxCostUsd ? "maxCostUsd" : "what is left of the daily cap";
      notices.push(`maxTokens was lowered to ${loweredTo}, to fit ${limit} (${formatUsd(limitUsd)}).`);
    }

    const { text: whole, tokens, usd, finishReason, safetyRatings } = reply;
    if (reply.incomplete) notices.push(`${reply.incomplete}.`);
    // The reply is paid for, so failing to store it must not also lose it.
    const warn = (error: unknown): undefined =>
      void notices.push(`The reply could not be stored: ${explain(error)}`);
    if (reply.turns.length > 0) await afterPaying(addTurns(conversationId, reply.turns, desk)).catch(warn);
    const isLong = JSON.stringify(whole).length > INLINE_CHARACTERS;
    const responseFile = isLong ? await desk.files.save(`${slug(message)}.md`, whole).catch(warn) : undefined;

    const link = responseFile && (await desk.files.linkTo(responseFile).catch(warn));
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
        usage: {
          promptTokens: tokens.prompt,
          completionTokens: tokens.answer,
          thoughtsTokenCount: tokens.thinking,
          totalTokens: tokens.total,
        },
        cost,
        filesProcessed: attach.length,
        finishReason,
        safetyRatings,
        notices,
        next,
      },
    };
  },
});
