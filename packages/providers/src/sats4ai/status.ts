import {
  type Call,
  type Ending,
  ProviderError,
  readReply,
  type Snapshot,
  type Status,
} from "@longhaul/contracts";
import { z } from "zod";
import { PHRASES } from "../phrases/index.ts";
import { lenient, unlessMissing } from "../tolerance.ts";
import { Failure, type FailureFields, failureFields, reasonOf, refundOf, refundUpdate } from "./failure.ts";
import { callFree } from "./rpc.ts";
import type { Finished, Ticket } from "./stored.ts";

const CHAPTERS_KEPT = 200;
const TRANSCRIBED = ["transcription", "transcribe-translate", "ai-call"];

const statusReply = failureFields.extend({
  status: lenient(z.string().toLowerCase()),
  progress: lenient(z.number().min(0).max(100)),
  chapterProgress: lenient(z.array(z.unknown())),
});

export function askForConfirmation({ questions = [], inDoubt }: Ticket): string {
  if (inDoubt)
    return `Its confirmation is unanswered, so the person may have been rung; if it stays so, ${PHRASES.requestRefund} and cancel the job.`;
  const asked = questions.length > 0 ? ` with their answers to ${JSON.stringify(questions)}` : "";
  return `Nobody has been called yet: ask the user, then ${PHRASES.confirmCall}${asked}.`;
}

/** A refusal for a completed job means that the result is gone, so it is reported as `not_found`. */
export async function fetchResult({ id, jobType }: Ticket, call: Call): Promise<unknown> {
  try {
    return await callFree(call, "get_job_result", { requestId: id, jobType });
  } catch (error) {
    if (!(error instanceof Failure) || error.fault !== "rejected" || error.endsJob) throw error;
    throw new ProviderError(call, "not_found", reasonOf(error.fields, "no result"));
  }
}

/** Returns `undefined` if the service does not know the job. */
export async function statusOf(ticket: Ticket, call: Call): Promise<Status<Finished> | undefined> {
  if (ticket.questions) return { state: "running", attention: askForConfirmation(ticket) };
  try {
    const answer = await callFree(call, "check_job_status", {
      requestId: ticket.id,
      jobType: ticket.jobType,
    });
    const { status, progress, chapterProgress, ...failure } = readReply(call, statusReply, answer);
    if (status === "failed")
      return failed(ticket, failure.refund ? failure : await withRefund(failure, ticket, call));
    const facts = { queued: status === "queued", chapterProgress: chapterProgress?.slice(0, CHAPTERS_KEPT) };
    if (status !== "completed") return { state: "running", progress, facts };
    return { state: "done", result: { ticket, reply: await keepTranscript(ticket, call) }, facts };
  } catch (error) {
    if (error instanceof Failure && error.endsJob) return failed(ticket, error.fields);
    if (error instanceof Failure && error.fault === "not_found") return undefined;
    throw error;
  }
}

/**
 * The service gives a transcript only once, so ours is stored at once, and that of work made elsewhere is not
 * fetched.
 */
async function keepTranscript(ticket: Ticket, call: Call): Promise<Snapshot | undefined> {
  if (ticket.boughtAt === undefined || !TRANSCRIBED.includes(ticket.jobType)) return undefined;
  const reply = await fetchResult(ticket, call).catch(unlessMissing);
  return reply === undefined ? undefined : call.inputs.keep("transcript", [JSON.stringify(reply)]);
}

/** A failed status may name only the cause. The refund then comes with the result, or with the final status. */
async function withRefund(
  failure: FailureFields,
  { id, jobType }: Ticket,
  call: Call,
): Promise<FailureFields> {
  for (const tool of ["get_job_result", "await_result"]) {
    const { refund } = await callFree(call, tool, { requestId: id, jobType }).then(
      (reply) => failureFields.catch({}).parse(reply),
      (error: unknown) => {
        // A temporary failure is rethrown, so that the job is polled again and its refund is not lost.
        if (error instanceof Failure && !error.isPassing) return error.fields;
        throw error;
      },
    );
    if (refund) return { ...failure, refund };
  }
  return failure;
}

function failed({ boughtAt }: Ticket, failure: FailureFields): Ending {
  return {
    state: "failed",
    reason: reasonOf(failure, "The job failed."),
    ...refundUpdate(refundOf(failure, boughtAt)),
  };
}
