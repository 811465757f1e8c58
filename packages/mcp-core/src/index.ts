export { SETTINGS, servicesOf } from "@longhaul/job-engine/setup";
export { CLIENTS } from "./cli/clients.ts";
export { runCli } from "./cli/run.ts";
export { budgetCommand } from "./commands/budget.ts";
export { cancelCommand } from "./commands/cancel.ts";
export { exportCommand } from "./commands/export.ts";
export { listCommand } from "./commands/list.ts";
export { migrate } from "./commands/migrate.ts";
export { stopCommand } from "./commands/stop.ts";
export { watchCommand } from "./commands/watch.ts";
export { workerCommand } from "./commands/worker.ts";
export { serverCard } from "./http/server-card.ts";
export { ARGUMENT, HISTORY, LONGEST_WAIT_SECONDS, MOST_IDS, snakeCaseTerms } from "./jobs/arguments.ts";
export { describeSpending, historyFilter, hoursAgo, unfinishedJobs } from "./jobs/overview.ts";
export { answerSubmission, type JobAnswer, type StartOptions, startJob } from "./jobs/start.ts";
export { answerWith, cancelJob, checkJob, checkJobs, listJobs, type StatusOptions } from "./jobs/status.ts";
export { listOwn, type Ownership, requireLocal, requireOwn } from "./remote-access.ts";
export { operatorDesk } from "./runtime.ts";
export type {
  Command,
  CommandInput,
  Prompt,
  Resource,
  RunningFake,
  Runtime,
  ServerDefinition,
} from "./server-definition.ts";
export { cancelTool, type JobStyle, listTool, statusTool } from "./toolkit/jobs.ts";
export {
  type List,
  type ListArguments,
  type ListStyle,
  LONGEST_PROMPT,
  MOST_RESULTS,
  readList,
  TABLE_ARGUMENTS,
} from "./toolkit/lists.ts";
export { describeModelTool, listModelsTool, type ModelSource } from "./toolkit/models.ts";
export { RETRY_TERMS, retryTool } from "./toolkit/retry.ts";
export { readArguments } from "./tools/arguments.ts";
export { schemasOf } from "./tools/schemas.ts";
export {
  type Annotations,
  defineTool,
  EFFECTS,
  type Tool,
  type ToolContext,
  type ToolReply,
} from "./tools/tool.ts";
export { toolsetsOf } from "./tools/toolsets.ts";
