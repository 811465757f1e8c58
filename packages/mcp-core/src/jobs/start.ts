import {
  explain,
  type Job,
  type JobReport,
  LonghaulError,
  type Submission,
  wasRefused,
} from "@longhaul/contracts";
import { type JobResult, jobReply, quoteReply, type Reply } from "@longhaul/formatters";
import type { Order } from "@longhaul/job-engine";
import type { ToolContext } from "../tools/tool.ts";

/** A reply in the common shape, with what an app needs to add its own fields. */
export interface JobAnswer extends Reply<JobResult> {
  /** Absent for a dry run, and for an id that nobody knows. */
  report: JobReport | undefined;
}

export interface StartOptions {
  /** After the receipt, how long the call may wait for the result. */
  waitSeconds?: number;
  /** Waits for something other than the receipt and the result. */
  wait?(job: Job): Promise<unknown>;
}

/** What every tool that buys does: admit, wait briefly for the receipt, and answer with the id. */
export async function startJob<Draft>(
  order: Order<Draft>,
  context: ToolContext,
  options: StartOptions = {},
): Promise<JobAnswer> {
  const submission = await context.desk.submit(order);
  if (submission.outcome === "quoted") return { ...quoteReply(submission), report: undefined };

  const report = await follow(submission, order.dryRun ? { wait: async () => undefined } : options, context);
  const refusal = refusalOf(report);
  if (refusal) throw refusal;
  return { ...jobReply(report, { vocabulary: context.vocabulary, now: Date.now(), submission }), report };
}

async function follow(
  { job }: Submission,
  { waitSeconds = 0, wait }: StartOptions,
  { desk }: ToolContext,
): Promise<JobReport> {
  try {
    const startedAt = performance.now();
    await (wait ? wait(job) : desk.awaitReceipt(job));
    const secondsLeft = waitSeconds - (performance.now() - startedAt) / 1_000;
    if (secondsLeft > 0) await desk.awaitSettled(job, secondsLeft);
    return await desk.get(job.id);
  } catch (error) {
    throw new LonghaulError(`The job is in the ledger, but could not be followed: ${explain(error)}`, {
      spent: "maybe",
      jobId: job.id,
      remedy: "Ask for its status",
    });
  }
}

/** An error where the provider turned down everything that this call asked for. */
function refusalOf({ job, members }: JobReport): LonghaulError | undefined {
  const purchases = members?.map((member) => member.job).filter(({ round }) => round === job.round) ?? [job];
  const [first] = purchases;
  return first && purchases.every(wasRefused)
    ? new LonghaulError(first.error ?? "It was refused", { jobId: job.id })
    : undefined;
}
