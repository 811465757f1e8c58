import {
  type Call,
  excerpt,
  LonghaulError,
  type Provider,
  type Quote,
  type Receipt,
  readReply,
} from "@longhaul/contracts";
import { z } from "zod";
import { PHRASES } from "../phrases/index.ts";
import { lenient } from "../tolerance.ts";
import { countCharacters } from "./book.ts";
import { catalog, PAID_TOOLS, PRICED_BY } from "./catalog.ts";
import { Failure, failureFields, refundOf, refundUpdate } from "./failure.ts";
import { awaitPayment, createInvoice, followInvoice, requireUsablePayment } from "./payment.ts";
import { collect } from "./results.ts";
import { type Attachment, callOnce } from "./rpc.ts";
import { service } from "./service.ts";
import { askForConfirmation, statusOf } from "./status.ts";
import { ADAPTER_NAME, type Finished, type Invoice, type PaidCall, stored, type Ticket } from "./stored.ts";

export interface Draft extends PaidCall {
  /** What `paymentId`'s invoice was for. */
  sats?: number;
}

const id = lenient(z.union([z.string().min(1), z.number().transform(String)]));
const question = z.union([
  z.string(),
  z.object({ question: z.string() }).transform((each) => each.question),
  z.unknown().transform((each) => JSON.stringify(each)),
]);

const receiptReply = z.lazy(() =>
  z.object({
    requestId: id,
    call_id: id,
    jobId: id,
    job_id: id,
    jobType: lenient(z.string()),
    state: lenient(z.string()),
    sessionId: id,
    questions: lenient(z.array(question)),
  }),
);

export const sats4ai: Provider<Draft, PaidCall, Finished, Ticket, Invoice | undefined> = {
  name: ADAPTER_NAME,
  service,
  catalog,
  limits: { pollMs: 5_000 },
  submitsThroughHttp: true,
  stored,
  quote,
  collect,

  async prepare({ request, prepared }, call) {
    if (request.paymentId !== undefined) {
      await requireUsablePayment(call, request.paymentId);
      return { state: "ready", prepared: undefined };
    }
    if (prepared) return followInvoice(call, prepared);
    const settings = Object.entries({ characterCount: request.characterCount, ...request.args });
    const priced = Object.fromEntries(settings.filter(([name]) => PRICED_BY.includes(name)));
    return awaitPayment(await createInvoice(call, { toolName: request.tool, ...priced }));
  },

  async submit({ request, prepared }, call) {
    const args = { ...request.args, paymentId: request.paymentId ?? prepared?.paymentId };
    try {
      const reply = await callOnce(call, request.tool, args, await attachmentOf(request, call));
      const fields = failureFields.catch({}).parse(reply);
      if (fields.refund) throw new Failure(call, fields, 200);
      return receiptOf(reply, PAID_TOOLS[request.tool].jobType, call);
    } catch (error) {
      if (!(error instanceof Failure && error.endsJob)) throw error;
      return { state: "failed", reason: error.message, ...refundUpdate(refundOf(error.fields)) };
    }
  },

  async poll([ticket], call) {
    const status = await statusOf(ticket, call);
    return new Map(status && [[ticket.id, status]]);
  },

  async cancel({ questions, inDoubt }) {
    if (!questions) throw new LonghaulError("Sats4AI cannot stop a job once it has it");
    return {
      state: "cancelled",
      reason: inDoubt
        ? "Abandoned. The person may have been rung."
        : "It was not confirmed, so nobody was rung.",
      notices: [`Its invoice was paid, so ${PHRASES.requestRefund}.`],
    };
  },

  recognise: (requestId, jobType) => (jobType ? { id: requestId, jobType } : undefined),
};

async function quote({ sats, ...request }: Draft, call: Call): Promise<Quote<PaidCall>> {
  const { tool, args, file, paymentId } = request;
  if (paymentId !== undefined) return { request, model: tool, paidBy: "prepaid", sats };
  const invoiced = { request, model: tool, paidBy: "invoice" } as const;
  if (tool !== "epub_to_audiobook" || !file || request.characterCount) return invoiced;

  const characterCount = await countCharacters(await call.inputs.localPath(file), String(args.fileName));
  const basis = characterCount
    ? `The invoice is for the whole book, counted as ${characterCount} characters`
    : "The book's length could not be counted, so the invoice may be too low for it";
  const notices = [
    `${basis}. To price it otherwise, leave it unpaid, call again and ${PHRASES.stateBookLength}.`,
  ];
  return { ...invoiced, request: { ...request, characterCount }, notices };
}

async function attachmentOf({ tool, file }: PaidCall, { inputs }: Call): Promise<Attachment | undefined> {
  const argument = PAID_TOOLS[tool].fileArgument;
  return file && argument ? { argument, path: await inputs.localPath(file), bytes: file.bytes } : undefined;
}

/** Confirms a phone call, which rings the person. Returns the ticket under which the job goes on. */
export async function sendConfirmation(
  ticket: Ticket,
  answers: object | undefined,
  call: Call,
): Promise<Ticket> {
  const answer = await callOnce(call, "confirm_ai_call", { sessionId: ticket.id, answers });
  return receiptOf(answer, ticket.jobType, call).handle;
}

/** Reads the answer to a paid call, or to a call's confirmation. */
export function receiptOf(
  answer: unknown,
  usualType: string,
  call: Call,
): Extract<Receipt<Ticket>, { state: "accepted" }> {
  const reply = readReply(call, receiptReply, answer);
  const unconfirmed = reply.state === "pending_confirm";
  const given = unconfirmed
    ? reply.sessionId
    : (reply.requestId ?? reply.call_id ?? reply.jobId ?? reply.job_id);
  const handle: Ticket = {
    id: readReply(call, z.string(), given),
    jobType: reply.jobType ?? usualType,
    boughtAt: Date.now(),
    questions: unconfirmed
      ? (reply.questions ?? []).slice(0, 10).map((each) => excerpt(each, 300))
      : undefined,
  };
  return { state: "accepted", handle, attention: unconfirmed ? askForConfirmation(handle) : undefined };
}
