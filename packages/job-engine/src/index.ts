export { backgroundFolder, listRunners, type RunnerIdentity, stopRunners } from "./background/registry.ts";
export type { BackgroundOptions } from "./background/supervisor.ts";
export * from "./deprecated.ts";
export type { Caller, Wait, WaitProgress } from "./desk/caller.ts";
export { ConsentRequired } from "./desk/consent.ts";
export { Desk } from "./desk/desk.ts";
export type { Expense } from "./desk/expense.ts";
export { afterPaying } from "./desk/expense.ts";
export type { SpendingQuery } from "./desk/history.ts";
export type { CheckOptions } from "./desk/lookup.ts";
export {
  fingerprint,
  fingerprintOrder,
  type GroupOrder,
  type Order,
  type OrderItem,
  type QuotedOrder,
} from "./desk/order.ts";
export type { Records } from "./desk/records.ts";
export type { Retried } from "./desk/retry.ts";
export { isWaitOver } from "./desk/watch.ts";
export { Engine, type EngineOptions } from "./engine.ts";
export { expandHome } from "./files/paths.ts";
export type { FileInfo, FileStore } from "./files/store.ts";
export { countRows, currentMembers, sumCounts } from "./job/group.ts";
export { withEarlierTakes } from "./job/takes.ts";
export { BUDGET_RECORD, type JobFilter, type Ledger, LOCAL_OWNER } from "./ledger/ledger.ts";
export type { LogFields, Logger, LogLevel } from "./logger.ts";
export { type Environment, redactor } from "./provider/accounts.ts";
export type { EngineSettings } from "./settings.ts";
export { DEFAULT_WAITS, type Waits } from "./waits.ts";
