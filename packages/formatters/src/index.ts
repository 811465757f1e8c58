export { adviseOn } from "./advice.ts";
export { describeRunner } from "./background.ts";
export * from "./deprecated.ts";
export { describeFailure } from "./failure.ts";
export { describeJob, listJobLines } from "./job-lines.ts";
export { jobLogLine, jobTable, progressTable, stepBars } from "./job-table.ts";
export {
  costSchema,
  countFiles,
  filesOf,
  type JobView,
  jobViewSchema,
  startOf,
  viewJob,
  viewJobInFull,
} from "./job-view.ts";
export { type JobsResult, jobsResultSchema, listingReply, lookupReply, viewMatches } from "./many-jobs.ts";
export { type JobResult, jobReply, jobResultSchema, notFoundReply, quoteReply } from "./one-job.ts";
export { lines, type Page, pageOf, REPLY_CHARACTERS, type Reply, type Vocabulary } from "./reply.ts";
export { type SpendingResult, spendingReply, spendingSchema } from "./spending.ts";
export { describeStepPlans, describeSteps } from "./steps.ts";
export { printable } from "./table.ts";
export { excerpt, formatAge, formatCost, formatCounts, plural } from "./words.ts";
