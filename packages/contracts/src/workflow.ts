import type { Inputs } from "./files.ts";
import type { Job, Route } from "./job/job.ts";
import type { Ending, JobUpdate } from "./job/updates.ts";
import type { Round } from "./order.ts";
import type { Models } from "./provider/catalog.ts";
import type { Call, Provider, Save } from "./provider/provider.ts";
import type { Service } from "./provider/service.ts";
import type { JobReport } from "./reports.ts";
import type { RowResult, RowWithTakes, StoredClaim } from "./rows.ts";

/** What a workflow can read and store for one owner, in a call and in the runner alike. */
export interface Workspace {
  inputs: Inputs;
  models: Models;
  signal: AbortSignal;
  /** Whether the owner is authenticated, and not at this machine. */
  isRemote: boolean;
  isConfigured(service: Service): boolean;
  /** For a service's free calls. Throws if this process has no account with it. */
  connect(service: Service): Call;
  /** The route that a job of this adapter would take now. Throws as `connect` does. */
  routeFor(provider: Pick<Provider, "name" | "service">): Route;
  /** Where a job's saved file can be read on this machine. */
  localPath(path: string): Promise<string>;
  /**
   * A file in Longhaul's own store that lasts as long as the job. `write` makes it if it is not there yet.
   */
  keep(job: Pick<Job, "id">, name: string, write: (path: string) => Promise<unknown>): Promise<string>;
  /** The number of the latest claim. A later one always has a higher number. */
  latestClaim(): Promise<number>;
  /** The claims in these scopes numbered above `after`, newest first, a page at a time. */
  claims(scopes: readonly string[], after: number): AsyncIterable<StoredClaim[]>;
  /** By id. A job that has expired is left out. */
  reports(ids: readonly string[]): Promise<Map<string, JobReport>>;
  /** A group's members of every round, in blocks of rising positions, so that few are in memory at once. */
  memberBlocks(group: Job): AsyncIterable<JobReport[]>;
  /** A job as the ledger has it. Unlike a report, it costs no look at its files or members. */
  storedJob(id: string): Promise<Job | undefined>;
  /** A group's rows, with their files as they were saved. Undefined unless its workflow is here, and lists them. */
  storedRows(group: Job): Promise<RowWithTakes[] | undefined>;
}

export interface GroupContext extends Workspace {
  group: Job;
  /** Every member of every round, in order of round and position. */
  members: JobReport[];
}

export interface Saving extends Workspace {
  group: Job;
  /** Saving a role again replaces the earlier file, unless the user has changed it. */
  save: Save;
}

/** For a table of steps `members` is empty, since it may have too many to hold. It reads them in blocks. */
export interface Finishing extends GroupContext, Saving {}

/** What a group has left to spend, which its next round should fit. */
export interface Funds {
  /** Under the ceiling and the caps. Infinite where there are none. */
  limitUsd: number;
  /** The same, or less where the rest needs consent. */
  allowedUsd: number;
  /** A round that leaves rows out is not worth a long wait if it can spend less than this. */
  leastUsd: number;
  /** The members since the call that allowed it, with their real costs. */
  members: readonly Job[];
}

export interface Finished extends Omit<JobUpdate, "usd"> {
  /** Members' real costs by id, where only their results tell. */
  usdByMember?: Record<string, number>;
  /** Plans another round. Set if the group has more to buy. */
  next?(funds: Funds): Promise<Round>;
}

export interface Binding extends Workspace {
  job: Job;
  /** In the order of `job.reuse.holders`, all settled. One that has expired is `undefined`. */
  holders: (JobReport | undefined)[];
}

export interface Reusing extends Binding {
  save: Save;
}

/** Which rows a retry asks for. */
export interface RetryRequest {
  /** Keys or numbers. Default: the rows without a result. */
  rows?: readonly string[];
  /** Also the rows that may have been billed. */
  includeUnknown?: boolean;
  /** Settings to change for these rows, in the workflow's own terms. */
  settings?: Record<string, unknown>;
}

export interface Retrying extends GroupContext {
  /** The route that a job of this adapter would take now. Throws where this process cannot buy from it. */
  routeTo(provider: string): Route;
  /** What the retry may spend under its ceiling and the caps. */
  limitUsd: number;
}

export interface RetryRound extends Round {
  /** Rows that were asked for and left alone, since they may have been billed. */
  leftInDoubt: number;
  /** The first of its rows, as the user would recognise them. */
  sample?: { number?: number; key?: string; label: string }[];
}

/**
 * A group's logic. It runs in whichever process is there, so all that it knows is in its plan and its
 * members.
 */
export interface Workflow<Plan = unknown> {
  /** Stored with every group, so it never changes. The empty name serves groups that store none. */
  name: string;
  /**
   * Writes the group's outputs, and may ask for another round. It is called each time all members have
   * settled, and after a repeat. If it returns no tally, the members' outcomes are counted.
   */
  advance(plan: Plan, context: Finishing): Promise<Finished>;
  /** For a group with few enough rows to list. `members` are those of every round. */
  results?(group: Job, members: readonly JobReport[]): RowResult[];
  /**
   * Whether each member holds one result, and a retry takes its position. `results` may then be given any block of
   * positions by itself.
   */
  keepsPositions?(group: Job): boolean;
  /** The names of a table's steps, in order. Its report sums up each step, and lists no rows. */
  stepsOf?(plan: Plan): string[];
  /** What the user ordered, without the plan's own bookkeeping. Without it, the members' requests say it all. */
  orderOf?(plan: Plan): unknown;
  /** Copies the results for a member that buys nothing from the jobs that hold them. */
  reuse?(plan: Plan, context: Reusing): Promise<JobUpdate | Ending>;
  /**
   * Makes a planned member's request. The round's first item takes the member's place, and any others join its
   * round.
   */
  bind?(plan: Plan, context: Binding): Promise<Round | Ending>;
  /** Writes the outputs of a group that is still running, soon after any of its members has settled. */
  refresh?(plan: Plan, context: Saving): Promise<void>;
  retry?(plan: Plan, request: RetryRequest, context: Retrying): Promise<RetryRound>;
}

/** A workflow that never buys. */
export interface Finisher<Plan = unknown> {
  /** Stored with every group, so it never changes. */
  name: string;
  finish(plan: Plan, finishing: Finishing): Promise<Finished>;
}
