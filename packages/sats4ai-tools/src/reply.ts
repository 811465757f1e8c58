import type { Job, JobState } from "@longhaul/contracts";
import { jobResultSchema, lines, pageOf } from "@longhaul/formatters";
import type { JobAnswer, ToolContext, ToolReply } from "@longhaul/mcp-core";
import { readSats4aiJob } from "@longhaul/providers/sats4ai";
import { z } from "zod";
import { describeInvoice, qrImage } from "./invoice.ts";

const CHAPTER_CHARACTERS = 6_000;

/** The common shape with Sats4AI's own fields. Those of an invoice or a result join them where there is one. */
export const replySchema = jobResultSchema
  .extend({
    requestId: z.string().optional(),
    status: z.enum(["queued", "processing", "completed", "failed"]).optional(),
    jobType: z.string().optional(),
    progress: z.number().optional(),
    error: z.string().optional(),
    paymentId: z.string().optional(),
    invoice: z.string().optional(),
    amountSats: z.number().optional(),
    excerpt: z.string().optional(),
  })
  .loose();

type Fields = z.input<typeof replySchema>;

/** A client that knows only these four words must stop polling wherever the job will not move by itself. */
const STATUS: Record<JobState, Fields["status"]> = {
  awaiting_payment: "queued",
  queued: "queued",
  submitting: "queued",
  running: "processing",
  collecting: "processing",
  succeeded: "completed",
  partial: "failed",
  failed: "failed",
  cancelled: "failed",
  expired: "failed",
  unknown: "failed",
};

/** This toolset can be served alone, so its advice names only its own tools. */
export function withSats4aiVocabulary(context: ToolContext): ToolContext {
  return { ...context, vocabulary: { statusTool: "await_result", waitArgument: "waitSeconds" } };
}

export function paymentIdOf(job: Job): string | undefined {
  return readSats4aiJob(job)?.paymentId;
}

/** Cancelling does not withdraw an invoice, which a person may just have paid. */
export function unspentPayment(job: Job): string | undefined {
  if (job.state !== "cancelled" || !job.payment || job.handle) return undefined;
  return `Its invoice should not be paid now. If it was, paymentId ${paymentIdOf(job)} can be passed to the same call or to request_refund.`;
}

export async function sats4aiReply({ text, data, report }: JobAnswer): Promise<ToolReply<Fields>> {
  if (!report) return { text, data };
  const { job } = report;
  const stored = readSats4aiJob(job);
  const status = job.state === "running" && stored?.queued ? "queued" : STATUS[job.state];
  const common = { ...data, requestId: job.id, status, error: data.job?.error };
  if (!stored) return { text, data: common };

  const { jobType, paymentId, ticket, chapterProgress, refund, result } = stored;
  const unpaid = job.state === "awaiting_payment" ? stored.invoice : undefined;
  const invoice = unpaid && describeInvoice(unpaid);
  const unconfirmed = job.state === "running" && ticket?.questions;
  const progress = job.state === "succeeded" && chapterProgress ? 100 : job.progress;
  return {
    text: lines(
      `status ${status}, jobType ${jobType}, requestId ${job.id}${paymentId ? `, paymentId ${paymentId}` : ""}`,
      invoice?.text,
      unpaid && "Where the QR code is not shown, `mcp-jobs invoice` prints it in a terminal.",
      unconfirmed && `state pending_confirm, sessionId ${ticket.id}`,
      result?.summary && `Summary: ${result.summary}`,
      result?.excerpt && `It begins: ${result.excerpt}`,
      text,
    ),
    data: {
      ...common,
      ...result,
      ...invoice?.data,
      ...(unconfirmed && { state: "pending_confirm", sessionId: ticket.id, questions: ticket.questions }),
      jobType,
      paymentId,
      progress,
      chapterProgress: chapterProgress && pageOf(chapterProgress, undefined, CHAPTER_CHARACTERS).items,
      refund,
    },
    image: unpaid ? await qrImage(unpaid.invoice) : undefined,
  };
}
