import { checkJob, defineTool, EFFECTS, type Tool } from "@longhaul/mcp-core";
import { sats4ai } from "@longhaul/providers/sats4ai";
import {
  buy,
  confirmCall,
  replySchema,
  sats4aiReply,
  TERMS,
  toE164,
  withSats4aiVocabulary,
} from "@longhaul/sats4ai-tools";
import { z } from "zod";

/** A call cannot be taken back. */
const rings = {
  toolset: "sats4ai",
  output: replySchema,
  annotations: { ...EFFECTS.buys, destructiveHint: true },
};

const aiCall = defineTool({
  ...rings,
  name: "ai_call",
  title: "Ring a real person with an AI agent",
  description:
    "RINGS A REAL PERSON, up to three times, and has an AI voice carry out a task; the transcript is saved. It cannot be undone, so use it only when the user asked for this very call; the host asks for consent where it can. Priced in sats by destination and length. Without paymentId it returns a Lightning invoice, and dials once that is paid. Follow it with await_result; on pending_confirm, answer with confirm_ai_call. The same call again does not ring twice.",
  input: {
    phoneNumber: z.string().max(40).describe("With its country code, such as +14155550123."),
    task: z.string().trim().min(1).describe("What the agent should say and find out."),
    durationMinutes: z.number().min(1).max(10).default(3).describe("The longest the call may last."),
    language: z
      .string()
      .optional()
      .describe("en-US, en-GB, es-ES, fr-FR, de-DE, ja-JP, zh-CN or multi. Default: by country."),
    ...TERMS,
  },
  handler: (args, context) => {
    const phoneNumber = toE164(args.phoneNumber);
    const warning = `This rings ${phoneNumber}, a real person, for up to ${args.durationMinutes} minutes. An AI voice will do this: ${JSON.stringify(args.task)}.`;
    return buy(
      {
        tool: "ai_call",
        label: `Call ${phoneNumber}: ${args.task}`,
        args: { ...args, phoneNumber },
        warning,
      },
      context,
    );
  },
});

const confirmAiCall = defineTool({
  ...rings,
  name: "confirm_ai_call",
  title: "Confirm a call and ring",
  description:
    "Answer the questions of an ai_call that is in pending_confirm, which then RINGS A REAL PERSON. Use it only once the user has given the answers; to drop the call instead, use cancel_job. It costs nothing beyond the invoice already paid. The job keeps its requestId, so follow it with await_result. Confirming again does not ring twice.",
  input: {
    sessionId: z
      .string()
      .trim()
      .min(1)
      .max(200)
      .describe("From the pending_confirm reply. The job's requestId works too."),
    answers: z
      .record(z.string(), z.string())
      .optional()
      .describe("Each question's text, with the user's answer."),
  },
  handler: async ({ sessionId, answers }, context) => {
    const id = await confirmCall(sessionId, answers, context.desk);
    return sats4aiReply(
      await checkJob(
        id,
        { providers: [sats4ai], hint: "ai-call", adopt: true },
        withSats4aiVocabulary(context),
      ),
    );
  },
});

export const callTools: readonly Tool[] = [aiCall, confirmAiCall];
