import {
  endsWait,
  explain,
  type Job,
  type JobReport,
  LonghaulError,
  type Submission,
  type Terms,
  wasRefused,
} from "@longhaul/contracts";
import { type JobResult, jobReply, quoteReply, type Reply } from "@longhaul/formatters";
import type { Order } from "@longhaul/job-engine";
import { ConsentRequired } from "@longhaul/job-engine";
import type { ToolContext } from "../tools/tool.ts";

const READING_SECONDS = 38;

/** A reply in the common shape, with what an app needs to add its own fields. */
export interface JobAnswer extends Reply<JobResult> {
  /** Absent for a dry run, and for an id that was not found. */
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
  return answerSubmission(await context.desk.submit(order), order, context, options);
}

/** Like `startJob`, for an order that has already been placed under these terms. */
export async function answerSubmission(
  submission: Submission,
  terms: Terms,
  context: ToolContext,
  options: StartOptions = {},
): Promise<JobAnswer> {
  if (submission.outcome === "quoted") return { ...quoteReply(submission), report: undefined };
  if (submission.job.units === 0 && !terms.dryRun) await awaitReading(submission.job, terms, context);
  const report = await follow(submission, terms.dryRun ? { wait: async () => undefined } : options, context);
  // A repeat asked for nothing, so an earlier retry's refusal must not hide the results that are there.
  const hasResults = submission.outcome === "repeated" && report.counts?.succeeded;
  const refusal = hasResults ? undefined : refusalOf(report);
  if (refusal) throw refusal;
  return { ...jobReply(report, { vocabulary: context.vocabulary, now: Date.now(), submission }), report };
}

/** Waits while the runner reads a large file, so that the call can end as it would for a small one. */
async function awaitReading({ id }: Job, terms: Terms, { desk }: ToolContext): Promise<void> {
  const look = async (): Promise<Job> => (await desk.get(id)).job;
  await desk.watch(READING_SECONDS, async () => {
    const job = await look();
    return job.units > 0 || endsWait(job);
  });
  const job = await look();
  if (job.units > 0) return;
  if (job.state === "failed") throw new LonghaulError(job.error ?? "Its rows could not be read");
  if (!job.hold) return;
  try {
    if (job.hold.refusal) throw new LonghaulError(job.hold.refusal);
    await desk.resume(job, terms);
  } catch (error) {
    // Cancel a refused order so that it leaves nothing behind. One that needs consent waits for the answer.
    if (!(error instanceof ConsentRequired)) await desk.cancel(job);
    throw error;
  }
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

/** Returns an error if the provider refused everything that this call asked for. */
function refusalOf({ job, samples, members = samples }: JobReport): LonghaulError | undefined {
  const firstRound = job.allowance?.firstRound ?? job.round;
  const purchases = members?.map((member) => member.job).filter(({ round }) => round >= firstRound) ?? [job];
  const [first] = purchases;
  return first && purchases.every(wasRefused)
    ? new LonghaulError(first.error ?? "It was refused", { jobId: job.id })
    : undefined;
}
