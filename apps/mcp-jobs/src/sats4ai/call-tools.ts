import { boughtNothing, explain, LonghaulError } from "@longhaul/contracts";
import type { Desk } from "@longhaul/job-engine";
import { checkJob, defineTool, EFFECTS, type Tool } from "@longhaul/mcp-core";
import { callOnce, readSats4aiJob, receiptOf, sats4ai, type Ticket } from "@longhaul/providers/sats4ai";
import { z } from "zod";
import { buy, TERMS } from "./buy.ts";
import { inOwnWords, replySchema, sats4aiReply } from "./reply.ts";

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
    const phoneNumber = inE164(args.phoneNumber);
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
    const id = await confirm(sessionId, answers, context.desk);
    return sats4aiReply(
      await checkJob(id, { providers: [sats4ai], hint: "ai-call", adopt: true }, inOwnWords(context)),
    );
  },
});

/** Takes a number as people write it. Only what cannot change its meaning is removed. */
function inE164(typed: string): string {
  const number = typed.replace(/[\s().\p{Pd}]/gu, "");
  if (/^\+[1-9]\d{6,14}$/.test(number) && !typed.includes("(0)")) return number;
  throw new LonghaulError(`${JSON.stringify(typed)} is not an international number`, {
    remedy: "Write a plus, the country code and the number, with no trunk zero, such as +14155550123",
  });
}

/** Sends a confirmation at most once, across processes, and gives the id to follow. */
async function confirm(asked: string, answers: object | undefined, desk: Desk): Promise<string> {
  const confirmed = desk.records<string>("sats4ai-confirmation");
  const { job } = await desk.get((await confirmed.get(asked)) ?? asked);
  const ticket = readSats4aiJob(job)?.ticket;
  if (job.state !== "running" || !ticket?.questions) return job.id;
  // The reply holds the only id under which the call goes on, so it is awaited even if the caller leaves.
  const call = desk.connect(sats4ai.service, new AbortController().signal);
  if (call.baseUrl !== job.route.baseUrl)
    throw new LonghaulError(`This call was bought at ${job.route.baseUrl}`, {
      remedy: "Set SATS4AI_MCP_URL to that",
      jobId: job.id,
    });
  if (await confirmed.change(ticket.id, () => job.id)) return job.id;

  const note = (handle: Ticket): Promise<void> => desk.amend(job, { handle });
  const goOnAs = async (handle: Ticket): Promise<void> => {
    await note(handle);
    if (handle.questions) await confirmed.delete(ticket.id);
  };
  await note({ ...ticket, inDoubt: true });
  try {
    const answer = await callOnce(call, "confirm_ai_call", { sessionId: ticket.id, answers });
    await goOnAs(receiptOf(answer, ticket.jobType, call).handle);
    return job.id;
  } catch (error) {
    if (boughtNothing(error)) await goOnAs(ticket);
    const remedy = boughtNothing(error)
      ? "Nobody was rung"
      : "The person may have been rung, so it is not sent again";
    throw new LonghaulError(explain(error), { spent: "yes", jobId: job.id, remedy });
  }
}

export const callTools: readonly Tool[] = [aiCall, confirmAiCall];
