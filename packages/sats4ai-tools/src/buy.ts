import { type Job, LonghaulError, type Snapshot } from "@longhaul/contracts";
import { ARGUMENT, startJob, type ToolContext, type ToolReply } from "@longhaul/mcp-core";
import { PAID_TOOLS, type PaidTool, readSats4aiJob, sats4ai } from "@longhaul/providers/sats4ai";
import { z } from "zod";
import { findPayment, knownPayments } from "./payments.ts";
import { paymentIdOf, type replySchema, sats4aiReply, withSats4aiVocabulary } from "./reply.ts";

const MOST_ARGUMENT_CHARACTERS = 100_000;

/** What every paid tool takes. */
export const TERMS = {
  paymentId: z
    .string()
    .trim()
    .min(1)
    .max(200)
    .optional()
    .describe("A paid id from create_payment. Leave out to get an invoice."),
  extra: z.record(z.string(), z.unknown()).optional().describe("Further Sats4AI arguments."),
  outputDir: ARGUMENT.outputDir,
  project: ARGUMENT.project,
  take: ARGUMENT.take,
  dryRun: ARGUMENT.dryRun.describe("Check the request without making an invoice."),
  maxCostUsd: ARGUMENT.maxCostUsd.describe("No effect: a person pays each invoice, in sats."),
};

interface Purchase {
  tool: PaidTool;
  label: string;
  /** The tool's own arguments, and the terms. */
  args: z.output<z.ZodObject<typeof TERMS>> & Record<string, unknown>;
  file?: Snapshot;
  characterCount?: number;
  warning?: string;
}

export async function buy(
  { tool, label, args, warning, ...content }: Purchase,
  context: ToolContext,
): Promise<ToolReply<z.input<typeof replySchema>>> {
  const { paymentId, extra = {}, outputDir: folder, project, take, dryRun, maxCostUsd, ...settings } = args;
  checkArguments(tool, settings, extra);
  const payment = paymentId && (await findPayment(paymentId, context.desk));
  const draft = { tool, args: { ...extra, ...settings }, ...content, ...payment };
  const order = {
    provider: sats4ai,
    items: [{ label, draft }],
    folder,
    project,
    take,
    dryRun,
    maxCostUsd,
    warning,
  };
  const answer = await startJob(order, withSats4aiVocabulary(context));
  // A payment whose call was refused can be used for another job, which must not count its sats again.
  if (paymentId && answer.report?.job.billed)
    await knownPayments(context.desk).change(paymentId, (known) => known && { ...known, sats: 0 });
  if (answer.report) refuseIfTurnedDown(answer.report.job);
  return sats4aiReply(answer);
}

function checkArguments(tool: PaidTool, settings: object, extra: object): void {
  const { arguments: declared, fileArgument } = PAID_TOOLS[tool];
  const taken = Object.keys(extra).filter((name) => [...declared, fileArgument, "paymentId"].includes(name));
  if (taken.length > 0)
    throw new LonghaulError(`extra cannot set ${taken.join(", ")}`, {
      remedy: `Give it as an argument of ${tool}`,
    });
  if (JSON.stringify([settings, extra]).length > MOST_ARGUMENT_CHARACTERS)
    throw new LonghaulError(
      `The text arguments and extra are over the limit of ${MOST_ARGUMENT_CHARACTERS} characters`,
    );
}

/** The service turned the call down after the invoice was paid, and gave no refund, so the payment is likely unspent. */
function refuseIfTurnedDown(job: Job): void {
  if (job.state !== "failed" || job.handle || readSats4aiJob(job)?.refund) return;
  throw new LonghaulError(job.error ?? "It was refused", {
    spent: "yes",
    jobId: job.id,
    remedy: `If check_payment_status shows paymentId ${paymentIdOf(job)} unspent, put the call right and pass that id with a higher take; otherwise use request_refund`,
  });
}
