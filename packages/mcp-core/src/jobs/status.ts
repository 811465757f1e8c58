import { type JobReport, LonghaulError } from "@longhaul/contracts";
import {
  type JobsResult,
  jobReply,
  listingReply,
  lookupReply,
  notFoundReply,
  type Reply,
} from "@longhaul/formatters";
import type { CheckOptions, JobFilter } from "@longhaul/job-engine";
import type { ToolContext } from "../tools/tool.ts";
import type { JobAnswer } from "./start.ts";

const DEFAULT_PAGE = 20;

export type StatusOptions = CheckOptions & { cursor?: string };

export function answerWith(report: JobReport, { vocabulary }: ToolContext, cursor?: string): JobAnswer {
  return { ...jobReply(report, { vocabulary, now: Date.now(), cursor }), report };
}

export async function checkJob(id: string, options: StatusOptions, context: ToolContext): Promise<JobAnswer> {
  const [lookup] = await context.desk.check([id], options);
  if (lookup?.report) return answerWith(lookup.report, context, options.cursor);
  if (lookup?.unchecked)
    throw new LonghaulError(`${id} is not in the ledger, and could not be looked up. ${lookup.unchecked}`);
  return { ...notFoundReply(id), report: undefined };
}

export async function checkJobs(
  ids: readonly string[],
  options: StatusOptions,
  context: ToolContext,
): Promise<Reply<JobsResult>> {
  if (options.includeRequest && ids.length > 1)
    throw new LonghaulError("A whole request is given for one job at a time", { remedy: "Pass a single id" });
  const lookups = await context.desk.check(ids, options);
  return lookupReply(lookups, { vocabulary: context.vocabulary, now: Date.now(), cursor: options.cursor });
}

export async function listJobs(
  {
    cursor,
    limit = DEFAULT_PAGE,
    ...filter
  }: Omit<JobFilter, "owner" | "after" | "limit"> & { cursor?: string; limit?: number },
  { desk, vocabulary }: ToolContext,
): Promise<Reply<JobsResult> & { reports: JobReport[] }> {
  const { reports, total } = await desk.list({ ...filter, after: cursor, limit: limit + 1 });
  const page = { reports: reports.slice(0, limit), total, more: reports.length > limit };
  const reply = listingReply(page, { vocabulary, now: Date.now() });
  return { ...reply, reports: reports.slice(0, reply.data.items.length) };
}

/** Work made elsewhere is adopted first, so that whatever it still yields is saved. */
export async function cancelJob(id: string, options: CheckOptions, context: ToolContext): Promise<JobAnswer> {
  const { desk } = context;
  const found = await desk
    .get(id)
    .catch(async () => (await checkJob(id, { ...options, adopt: true }, context)).report);
  if (!found) return { ...notFoundReply(id), report: undefined };
  await desk.cancel(found.job);
  return answerWith(await desk.get(found.job.id), context);
}
