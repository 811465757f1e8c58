export {
  type BackgroundRunner,
  backgroundFolder,
  listRunners,
  type RunnerIdentity,
  stopRunners,
} from "./background/registry.ts";
export type { BackgroundOptions } from "./background/supervisor.ts";
export { inBatches } from "./batches.ts";
export type { Caller, Wait, WaitProgress } from "./desk/caller.ts";
export { ConsentRequired } from "./desk/consent.ts";
export { Desk, type Spending } from "./desk/desk.ts";
export type { Expense } from "./desk/expense.ts";
export type { CheckOptions, Finding } from "./desk/lookup.ts";
export type { GroupOrder, Order, OrderItem, Terms } from "./desk/order.ts";
export type { Records } from "./desk/records.ts";
export type { JobReport } from "./desk/report.ts";
export type { Submission } from "./desk/submit.ts";
export type { Waiting } from "./desk/waiting.ts";
export { endsWait, isWaitOver } from "./desk/watch.ts";
export { Engine, type EngineOptions } from "./engine.ts";
export { errorCode, explain, LonghaulError, type Spent } from "./errors.ts";
export { type Inputs, isSnapshot, type Snapshot } from "./files/inputs.ts";
export { slug } from "./files/names.ts";
export type { Output } from "./files/output.ts";
export { expandHome } from "./files/paths.ts";
export type { FileInfo, FileStore } from "./files/store.ts";
export { formatBytes, isWebUrl, type UserFiles } from "./files/user-files.ts";
export type { Ending, Findings, Progress } from "./job/events.ts";
export { type Counts, currentMembers } from "./job/group.ts";
export {
  COST_BASES,
  type Cost,
  type Facts,
  type Handle,
  JOB_STATES,
  type Job,
  type JobState,
  type Payment,
  type SavedFile,
  type Tally,
  WAIT_CAUSES,
  type WaitCause,
} from "./job/job.ts";
export { formatUsd, sum, totalCost } from "./job/money.ts";
export { DAY_MS, hasEnded, isSettled, isUnsent, wasRefused } from "./job/standing.ts";
export {
  BUDGET_RECORD,
  type JobFilter,
  type Ledger,
  LOCAL_OWNER,
  type SpendingRow,
} from "./ledger/ledger.ts";
export type { LogFields, Logger, LogLevel } from "./logger.ts";
export { type Environment, redactor } from "./provider/accounts.ts";
export { type Catalog, type ModelEntry, Models, modelEntry, type ResolvedModel } from "./provider/catalog.ts";
export type { Finished, Finisher, Finishing } from "./provider/finisher.ts";
export type {
  Call,
  Limits,
  Matches,
  Preparation,
  Provider,
  Purchase,
  Quote,
  Receipt,
  Save,
  Status,
} from "./provider/provider.ts";
export {
  boughtNothing,
  faultOfStatus,
  httpError,
  ProviderError,
  type ProviderFault,
  readReply,
} from "./provider/replies.ts";
export { bearer, type Connection, requiredVariables, type Service } from "./provider/service.ts";
export { DEFAULT_WAITS, type Waits } from "./waits.ts";
export type { EngineSettings } from "./workshop.ts";
