import type { Cost } from "./job/cost.ts";
import type { Job, ReportedFile, WaitCause } from "./job/job.ts";
import type { RowPlan, RowResult, RowState } from "./rows.ts";

/** A group's rows, images or videos, by what became of them. */
export interface Counts {
  total: number;
  succeeded: number;
  failed: number;
  pending: number;
  unknown: number;
  cancelled: number;
}

/** What holds a job up. */
export interface Waiting {
  cause: WaitCause;
  since: number;
  /** The last failure, in its own words. */
  reason?: string;
}

export interface Lack {
  variables: string[];
  reason: "settings" | "key";
}

/** A job as it stands on disk and in this process, ready to be shown. */
export interface JobReport {
  job: Job;
  /** Only the files that still exist. */
  files: ReportedFile[];
  /** For a table of steps, its cells' too. */
  deletedFiles: number;
  cost: Cost | undefined;
  /** What this process lacks to work on the job. Another process may have it. */
  lacks?: Lack;
  /** Why the job is not progressing. For a group, this covers its members. */
  waiting?: Waiting;
  /** Why the work stops if the host is closed. */
  needsHost?: string;
  /** The store did not answer, so a file that is listed may since have been deleted. */
  filesUnchecked?: boolean;
  /** Work made elsewhere that was only looked up. Its id is the provider's. */
  elsewhere?: boolean;
  /**
   * A group's members by position, with retries in place of those they replace. If `rows` is set, there is
   * one entry for each row. A table of steps may have too many to list, and has `steps` and `samples` instead.
   */
  members?: JobReport[];
  /** A group's results table. It is not among `files`. */
  table?: ReportedFile;
  /** The web page that shows a group's rows. Only an image batch's is also among `files`, once it has ended. */
  page?: ReportedFile;
  /** Set for a group whose workflow lists its rows. */
  rows?: RowResult[];
  counts?: Counts;
  steps?: StepReport[];
  /** The oldest member in each condition that members are in, which tells whether any or all of them are in it. */
  samples?: JobReport[];
  /** In the result of a search: the first of a group's members that have the words. */
  matches?: JobReport[];
  /** The request as it was stored, where that was asked for. */
  request?: StoredRequest;
}

/** One step of a table, summed up. */
export interface StepReport {
  name: string;
  /** `blocked` cells failed only because another step did. */
  counts: Partial<Record<RowState | "blocked", number>>;
  fileCount: number;
  /** The first cells that have files. */
  firstSaved: RowResult[];
  /** The first cells that failed or are in doubt, and are not blocked. */
  firstFailures: RowResult[];
}

/** What a job was made from. One too long for a reply is in a file. */
export type StoredRequest = { value: unknown } | { path: string; link?: string };

/**
 * The result for one id: `report` if found, `unchecked` (the reason) if the lookup failed, or else neither.
 */
export interface Lookup {
  asked: string;
  report?: JobReport;
  unchecked?: string;
}

export interface Submission {
  /** For a dry run that repeats nothing, a job that was never stored. */
  job: Job;
  outcome: "admitted" | "repeated" | "quoted";
  /** The `take` that would buy another. */
  nextTake: number;
  cost: Cost | undefined;
  /** The most that it can cost, where that is known and is more than `cost`. */
  worstUsd?: number;
  /** The repeat let a held group go on. */
  resumed?: boolean;
  /** About this call, and not stored with the job. */
  notices?: string[];
  rows?: RowPlan;
  /** Why a dry run's purchase would be refused, with the remedy. */
  objection?: string;
}

/** From `since`, and before `until`, in milliseconds. */
export interface Period {
  since?: number;
  until?: number;
}

export const GROUPINGS = ["project", "model", "provider", "day"] as const;

export type Grouping = (typeof GROUPINGS)[number];

export interface Amounts {
  jobs: number;
  usd: number;
  sats: number;
  /** Jobs whose price is unknown, and so is missing from `usd`. */
  unpriced: number;
}

export interface SpendingRow extends Amounts {
  server: string;
  provider: string;
}

export interface SpendingGroup extends Amounts {
  /** A project, model, provider or local date. Empty for the jobs that have no project. */
  name: string;
}

export interface Spending {
  rows: SpendingRow[];
  /** Set if a grouping was asked for. Days come latest first, and the others dearest first. */
  groups?: SpendingGroup[];
  /** The lowest cap that applies to this caller. */
  capUsd: number | undefined;
  /** What is left of the cap that all owners share, if there is one. */
  sharedLeftUsd?: number;
}

/** A process that does the work of a server whose host may have ended. */
export interface BackgroundRunner {
  server: string;
  version: string;
  /** A fingerprint of the ledger and settings that it works with. */
  settingsId: string;
  pid: number;
  startedAt: number;
  /** Another takes its work when it has been silent for this long, as when it is suspended. */
  staleMs: number;
  /** How long ago it last showed that it is alive. */
  silentMs: number;
  /** It takes no more work, and is finishing its paid requests. */
  leaving: boolean;
  log: string;
}
