import type { JobUpdate, Lookup } from "@longhaul/contracts";
import { chunk, sumBy } from "es-toolkit";

/** @deprecated Import these from `@longhaul/contracts`. */
export {
  type BackgroundRunner,
  bearer,
  boughtNothing,
  type Call,
  type Catalog,
  COST_BASES,
  type Connection,
  type Cost,
  type Counts,
  DAY_MS,
  type Ending,
  endsWait,
  errorCode,
  explain,
  type Facts,
  type Finished,
  type Finisher,
  type Finishing,
  faultOfStatus,
  formatBytes,
  formatUsd,
  type Handle,
  hasEnded,
  httpError,
  type Inputs,
  isSettled,
  isSnapshot,
  isUnsent,
  isWebUrl,
  JOB_STATES,
  type Job,
  type JobReport,
  type JobState,
  type Limits,
  LonghaulError,
  type Matches,
  type ModelEntry,
  Models,
  modelEntry,
  type Output,
  type Payment,
  type Preparation,
  type Progress,
  type Provider,
  ProviderError,
  type ProviderFault,
  type Purchase,
  type Quote,
  type Receipt,
  type ResolvedModel,
  readReply,
  requiredVariables,
  type Save,
  type SavedFile,
  type Service,
  type Snapshot,
  type Spending,
  type SpendingRow,
  type Spent,
  type Status,
  type Submission,
  slug,
  type Tally,
  type Terms,
  totalCost,
  type UserFiles,
  WAIT_CAUSES,
  type WaitCause,
  type Waiting,
  wasRefused,
} from "@longhaul/contracts";

/** @deprecated Use `Lookup` from `@longhaul/contracts`. */
export type Finding = Lookup;

/** @deprecated Use `JobUpdate` from `@longhaul/contracts`. */
export type Findings = JobUpdate;

/** @deprecated Use `chunk` from es-toolkit. */
export const inBatches: <Item>(items: readonly Item[], size: number) => Item[][] = chunk;

/** @deprecated Use `sumBy` from es-toolkit. */
export const sum: <Item>(items: readonly Item[], amount: (item: Item) => number) => number = sumBy;
