import { hasEnded, type JobReport, LonghaulError } from "@longhaul/contracts";
import { type SheetFacts, type SheetPlan, sheetFinisher } from "@longhaul/finishers/sheet";
import { lines } from "@longhaul/formatters";
import type { Desk, Order } from "@longhaul/job-engine";
import { ARGUMENT, answerWith, defineTool, EFFECTS, startJob } from "@longhaul/mcp-core";
import { geminiBatch } from "@longhaul/providers/gemini";
import { geminiImages } from "@longhaul/providers/images";
import { PURCHASE } from "../arguments.ts";
import { batchName } from "./arguments.ts";
import { batchReply, batchResultSchema } from "./reply.ts";
import { itemOf } from "./start.ts";
import { wholeBatchId } from "./status.ts";

const RESTORE_SECONDS = 30;

export const batchRetryFailed = defineTool({
  name: "batch_retry_failed",
  title: "Retry a batch's unanswered rows",
  toolset: "batch",
  description:
    "Sends exactly the unanswered rows of an ended batch again, unchanged, and merges their answers into the same output under the same batchName. Use it when batch_get_status counts failed, missing or invalid rows; to change the prompt or settings, start a new batch_process. Only those rows are billed, and the same retry twice buys nothing. Rows whose first request may have been billed are skipped unless includeUnknown is set.",
  input: {
    batchName,
    includeUnknown: ARGUMENT.includeUnknown,
    dryRun: ARGUMENT.dryRun,
    waitSeconds: ARGUMENT.waitSeconds,
    ...PURCHASE,
  },
  output: batchResultSchema,
  annotations: EFFECTS.buys,
  async handler({ batchName, includeUnknown, waitSeconds, ...terms }, context) {
    const { desk } = context;
    const report = await withFilesRestored(await desk.get(await wholeBatchId(batchName, desk)), desk);
    const { job, members = [] } = report;
    const { provider, items: open } = whatIsOpen(report);
    const unknown = new Set(
      members.filter((member) => member.job.state === "unknown").map((member) => member.job.position),
    );
    const items = open.filter(({ position = 0 }) => includeUnknown || !unknown.has(position));
    const notices =
      items.length < open.length
        ? ["Rows that may already have been billed were skipped; includeUnknown sends them too."]
        : [];
    if (hasEnded(job) && items.length > 0) {
      return batchReply(
        await startJob({ ...terms, provider, items, retryOf: job }, context, { waitSeconds }),
      );
    }

    const { text, data } = batchReply(answerWith(report, context));
    notices.unshift(
      hasEnded(job) ? "Nothing was sent again." : "Nothing was sent again: the batch has not ended.",
    );
    return { text: lines(notices, text), data: { ...data, notices: [...notices, ...(data.notices ?? [])] } };
  },
});

/** A merge reads the results of every round, so those that were deleted, or cancelled unsaved, are fetched again before more is bought. */
async function withFilesRestored(report: JobReport, desk: Desk): Promise<JobReport> {
  const { job } = report;
  if (job.kind !== "group") {
    throw new LonghaulError(`The requests of ${job.id} were not made here, so they cannot be sent again`, {
      remedy: "Pass the failed ones to batch_create",
    });
  }
  const isUnsaved = [report, ...(report.members ?? [])].some((each) => each.job.resumeAs);
  if (!isUnsaved && (job.state !== "partial" || job.finisher !== sheetFinisher.name)) return report;
  const last = job.destinations.at(-1);
  await desk.redirect(job, { folder: last?.folder, fileName: last?.name });
  await desk.awaitSettled(job, RESTORE_SECONDS);
  const restored = await desk.get(job.id);
  if (restored.job.error) throw new LonghaulError(restored.job.error, { jobId: job.id });
  return restored;
}

function whatIsOpen({ job, members = [] }: JobReport): Pick<Order, "provider" | "items"> {
  if (job.finisher === sheetFinisher.name) {
    const { unanswered = [] }: Partial<SheetFacts> = job.facts;
    const items = unanswered.map(({ position, shard }) => ({
      ...itemOf(shard, job.model, job.request as SheetPlan),
      position,
    }));
    return { provider: geminiBatch, items };
  }
  if (job.route.provider !== geminiImages.name || job.finisher) {
    throw new LonghaulError(`${job.id} belongs to ${job.server}`, { remedy: "Retry it there" });
  }
  const failed = members.map((member) => member.job).filter(({ state }) => state !== "succeeded");
  return {
    provider: geminiImages,
    items: failed.map(({ request, label, position }) => ({ draft: request, label, position })),
  };
}
