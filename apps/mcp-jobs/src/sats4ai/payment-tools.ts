import { excerpt, lines } from "@longhaul/formatters";
import { defineTool, EFFECTS, type Tool } from "@longhaul/mcp-core";
import { checkPayment, describeRefund, requestRefund, sats4ai } from "@longhaul/providers/sats4ai";
import { createPayment, findPayment, invoiceFields, TERMS } from "@longhaul/sats4ai-tools";
import { z } from "zod";

const toolset = "sats4ai";
const paymentId = z
  .string()
  .trim()
  .min(1)
  .max(200)
  .describe("From create_payment, or from a paid tool's reply.");
const text = z.string().optional();
const number = z.number().optional();
const flag = z.boolean().optional();

const createPaymentTool = defineTool({
  name: "create_payment",
  title: "Create a Sats4AI invoice",
  toolset,
  description:
    "Create a Lightning invoice, with a QR code, that buys one call of a Sats4AI tool. Usually not needed: a paid tool called without paymentId makes its own invoice, for the exact settings. Use it to pay first, then pass the paymentId and the same settings to that tool. Nothing is spent until the user pays; each call makes a new invoice, which lasts about ten minutes.",
  input: {
    toolName: z.string().min(1).describe("The tool to pay for, such as generate_video."),
    modelId: number.describe("From list_models. Default: the service's choice."),
    duration: number.describe("For video: its length in seconds, by which it is priced."),
    resolution: text.describe("For video: 768p, or 2K, which costs more."),
    generate_audio: flag.describe("For video. The service ignores it: sound is always on."),
    mode: z.enum(["standard", "pro"]).optional().describe("Of older video models."),
    phoneNumber: text.describe("For a call: the number with its country code, such as +14155550123."),
    durationMinutes: number.describe("For a call: the most minutes that it may last."),
    characterCount: number.describe("For a book: its length in characters, by which it is priced."),
    targetLanguage: text.describe("For a translation: the language to translate into."),
    prompt: text.describe("For tools that are priced by their text."),
    systemPrompt: text.describe("For text generation: the system prompt that will be sent."),
    fileContext: text.describe("For text generation: the text of the file that will be attached."),
    message: text.describe("For a text message or a spoken one."),
    extra: TERMS.extra,
  },
  output: z.object({ ...invoiceFields, next: z.string() }),
  annotations: { ...EFFECTS.buys, idempotentHint: false },
  handler: async ({ extra, ...order }, { desk }) => {
    const { text, data, image } = await createPayment({ ...extra, ...order }, desk);
    const next = `Have the user pay the invoice, then call ${excerpt(order.toolName, 60)} with paymentId ${data.paymentId} and the same settings.`;
    return { text: lines(text, next), data: { ...data, next }, image };
  },
});

const checkPaymentStatus = defineTool({
  name: "check_payment_status",
  title: "Check a Sats4AI payment",
  toolset,
  description:
    "Say whether an invoice is pending, paid or expired and, where the service tells, whether the payment is still unspent. Use it after create_payment, or before request_refund. A job that made its own invoice notices the payment by itself, so follow that with await_result instead. Free.",
  input: { paymentId },
  output: z.object({
    paymentId: z.string(),
    status: z.enum(["paid", "pending", "expired"]),
    paid: z.boolean(),
    serviceUsed: flag,
    readyToUse: flag,
    refundAllowed: flag,
    next: z.string(),
  }),
  annotations: EFFECTS.readsRemotely,
  handler: async (args, { desk }) => {
    const { paymentId } = await findPayment(args.paymentId, desk);
    const payment = await checkPayment(desk.connect(sats4ai.service), paymentId);
    const spent = payment.serviceUsed || payment.readyToUse === false;
    const next = {
      paid: spent
        ? "It cannot buy another call."
        : "Pass this paymentId to the paid tool, unless a job made the invoice itself.",
      pending: "Have the user pay the invoice within its ten minutes, then check again.",
      expired: "Nothing was paid; get a new invoice.",
    }[payment.status];
    return {
      text: `Payment ${args.paymentId} is ${payment.status}. ${next}`,
      data: { ...args, ...payment, next },
    };
  },
});

const requestRefundTool = defineTool({
  name: "request_refund",
  title: "Ask Sats4AI for a refund",
  toolset,
  description:
    "Ask Sats4AI's operator to refund a payment, by a manual review of about 48 hours. Use it when a paid job gave nothing and check_job_status shows no refund link; where there is a link, the user claims that instead. It sends the operator a message, and the payment can then no longer buy a call. Free.",
  input: {
    paymentId,
    invoice: z
      .string()
      .trim()
      .min(1)
      .describe("Where the sats should go: the user's Lightning address, or a BOLT11 invoice."),
    email: text.describe("Where the operator can reply."),
    feedback: z.string().max(2_000).optional().describe("What went wrong."),
  },
  output: z.looseObject({ paymentId: z.string(), message: z.string(), next: z.string() }),
  annotations: { ...EFFECTS.destroys, idempotentHint: false },
  handler: async (args, { desk }) => {
    const request = { ...args, paymentId: (await findPayment(args.paymentId, desk)).paymentId };
    const { refund, answer } = await requestRefund(desk.connect(sats4ai.service), request);
    const message = refund ? describeRefund(refund) : excerpt(JSON.stringify(answer), 4_000);
    const next = "Tell the user what Sats4AI answered, and do not ask again.";
    return { text: lines(message, next), data: { paymentId: args.paymentId, message, refund, next } };
  },
});

export const paymentTools: readonly Tool[] = [createPaymentTool, checkPaymentStatus, requestRefundTool];
