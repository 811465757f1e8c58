export { adviseOn } from "./advice.ts";
export { describeFailure } from "./failure.ts";
export { describeJob, listJobLines } from "./job-lines.ts";
export { costSchema, filesOf, type JobView, jobViewSchema, viewJob, viewJobInFull } from "./job-view.ts";
export { findingsReply, type JobsResult, jobsResultSchema, listingReply } from "./many-jobs.ts";
export { type JobResult, jobReply, jobResultSchema, notFoundReply, quoteReply } from "./one-job.ts";
export { lines, type Page, pageOf, REPLY_CHARACTERS, type Reply, type Vocabulary } from "./reply.ts";
export { excerpt, formatAge, formatCost, formatCounts, plural } from "./words.ts";
