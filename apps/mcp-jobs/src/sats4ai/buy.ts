import { isWebUrl, type Job, LonghaulError, type Snapshot } from "@longhaul/contracts";
import type { Desk } from "@longhaul/job-engine";
import { ARGUMENT, startJob, type ToolContext, type ToolReply } from "@longhaul/mcp-core";
import { catalog, PAID_TOOLS, type PaidTool, readSats4aiJob, sats4ai } from "@longhaul/providers/sats4ai";
import { z } from "zod";
import { checkKind, type FileKind } from "./file-kinds.ts";
import { knownPayments, paymentNamed } from "./ownership.ts";
import { inOwnWords, paymentIdOf, type replySchema, sats4aiReply } from "./reply.ts";

const MOST_ARGUMENT_CHARACTERS = 100_000;

/** What every paid tool takes. */
export const TERMS = {
  paymentId: z
    .string()
    .trim()
    .min(1)
    .max(200)
    .optional()
    .describe("A paid id from create_payment. Leave out to get an invoice for these settings."),
  extra: z
    .record(z.string(), z.unknown())
    .optional()
    .describe("Further Sats4AI arguments, passed on unchanged."),
  outputDir: ARGUMENT.outputDir,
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
  const { paymentId, extra = {}, outputDir: folder, take, dryRun, maxCostUsd, ...settings } = args;
  checkArguments(tool, settings, extra);
  const payment = paymentId && (await paymentNamed(paymentId, context.desk));
  const draft = { tool, args: { ...extra, ...settings }, ...content, ...payment };
  const order = { provider: sats4ai, items: [{ label, draft }], folder, take, dryRun, maxCostUsd, warning };
  const answer = await startJob(order, inOwnWords(context));
  // A payment that is turned down can be used again, but it was made only once.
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

export interface FileArguments {
  /** The start of both arguments' names, such as `image`. */
  name: FileKind;
  path: string | undefined;
  base64: string | undefined;
}

/** Checks the file and takes its snapshot, before there is an invoice to pay. */
export async function fileFor(
  tool: PaidTool,
  { name, path, base64 }: FileArguments,
  desk: Desk,
): Promise<Snapshot> {
  const source = path ?? (base64 === undefined ? undefined : asDataUrl(base64, name));
  if (source === undefined || (path !== undefined && base64 !== undefined))
    throw new LonghaulError(`Give exactly one of ${name}Path and ${name}Base64`);
  const maxBytes = desk.models.lookUp(catalog, tool)?.maxFileBytes ?? Infinity;
  const file = await desk.files.snapshot(source, { maxBytes, http: desk.connect(sats4ai.service).http });
  checkKind(file, name, !isWebUrl(source) && !source.startsWith("data:"));
  return file;
}

function asDataUrl(base64: string, name: string): string {
  const encoded = base64.replace(/^data:[^,]{0,200},/, "");
  // Decoding never fails, so a path given here by mistake would be paid for as noise.
  if (/[^\w+/=\s-]/.test(encoded))
    throw new LonghaulError(`${name}Base64 is not base64`, { remedy: `Give a file's path as ${name}Path` });
  return `data:;base64,${encoded}`;
}
