import type {
  Caps,
  Grouping,
  Job,
  JobState,
  JournalEntry,
  Limits,
  Period,
  Round,
  RowOutcome,
  SpendingRow,
  StoredClaim,
} from "@longhaul/contracts";
import type { Pause } from "../job/account-health.ts";
import type { Step } from "../job/steps.ts";
import type { Change } from "../job/transition.ts";
import type { ClaimFilter, NumberedClaim } from "./row-claims.ts";

export interface Admission {
  /** The purchase, expense or group. For a retry, the group as it was read. */
  job: Job;
  members?: Job[];
  /** Adds the members to the existing group as a further round. */
  retry?: boolean;
  /** Like `retry`, for a round that the group's workflow orders under the lease that `job` has. */
  continues?: boolean;
  claims?: readonly StoredClaim[];
  /** The order is `stale` if a claim has been made in these scopes since. */
  claimsRead?: Round["claimsRead"];
  /** What makes two requests the same. Without it, nothing is ever a repeat. */
  identity?: { fingerprint: string; take: number };
  caps: Caps;
  /** By how much the cost may pass the caps. It is still checked before it is sent. */
  toleranceUsd?: number;
  /** Returns the verdict without writing anything. */
  preview?: boolean;
}

export type Verdict =
  /** `earlier` bought the same request too long ago for this to be its repeat. */
  | { outcome: "admitted" | "repeated"; job: Job; nextTake: number; earlier?: Job }
  | { outcome: "over_cap"; capUsd: number; spentUsd: number; scope: keyof Caps }
  /** There is a cap, and the work has neither a price nor a ceiling. */
  | { outcome: "unbounded"; capUsd: number }
  /** It was planned on claims that have since changed. */
  | { outcome: "stale" };

export interface JournalWrite {
  id: string;
  lease: string;
  /** By place. Undefined takes back the mark of a row that bought nothing. */
  changes: ReadonlyMap<number, RowOutcome | undefined>;
}

export interface Replacement extends Pick<Admission, "claimsRead"> {
  /** The lease on the planned member. */
  lease: string;
  /** The first has the planned member's id. */
  members: readonly [Job, ...Job[]];
  claims: readonly StoredClaim[];
}

export interface Block {
  number: number;
  /** It rises whenever one of the block's members is added or changed. */
  revision: number;
}

export interface Headroom {
  usd: number;
  capUsd: number;
  scope: keyof Caps;
}

export interface Lane {
  name: string;
  /** Its results are saved from the ledger or from other jobs' files, and never downloaded. */
  copies?: boolean;
  /** Steps that spend, or that only the buying account can take, are claimed only with this key. */
  keyId?: string;
  limits: Limits;
}

/**
 * A runner's capacity is divided into pools by kind of step: a paid request, a short call, a download, a
 * copy of what we already have, or an upload or merge. Links expire and downloads stall, so downloads share with
 * nothing else.
 */
export type Pool = "send" | "check" | "download" | "copy" | "transfer";

export interface ClaimRequest {
  lanes: readonly Lane[];
  /** Steps whose pool is left out count as transfers. */
  capacity: Record<"send" | "check" | "transfer", number> & Partial<Record<Pool, number>>;
  leaseMs: number;
  /** The claimant marks each job as sent itself, as late as it can. Otherwise the claim does. */
  marksSends?: boolean;
}

/** One step's worth of work: one job, or a batch of them to poll. */
export interface Claim {
  step: Exclude<Step, "recover">;
  pool: Pool;
  lane: string;
  lease: string;
  jobs: [Job, ...Job[]];
}

export interface Claimed {
  claims: Claim[];
  /** How long until more work is due. Undefined if none is scheduled. */
  nextDueInMs: number | undefined;
  /** Whether work that this runner could take was due, and may be left over behind a limit. */
  blocked: boolean;
}

export interface JobFilter {
  owner: string;
  server?: string;
  /** `failed`, `unknown` and `expired` also find the groups that hold such work. */
  states?: readonly JobState[];
  project?: string;
  createdAfter?: number;
  createdBefore?: number;
  /** Part of a prompt, key, model or file name, of the job or of any of its members. */
  text?: string;
  /** The id of the last job on the page before. */
  after?: string;
  limit: number;
}

export interface SpendingFilter extends Period {
  /** Default: everyone. */
  owner?: string;
  project?: string;
}

export interface Total extends SpendingRow {
  /** The value of the column that it is grouped by. */
  part: string | number | null;
}

export interface PurchasePage {
  jobs: Job[];
  /** Where the next page starts. */
  last?: { spent_at: number; id: string };
}

export interface Overview {
  /** Everyone's paid requests. */
  states: { state: JobState; jobs: number }[];
  /** How long the step that is most overdue has waited. */
  oldestDueMs: number;
}

export interface RecordKey {
  owner: string;
  kind: string;
  key: string;
}

/** The durable state that any number of processes share. Every method is atomic. */
export interface Ledger {
  /** Recognises a repeat, checks the caps and reserves the cost, all in one transaction. */
  admit(admission: Admission): Promise<Verdict>;
  /** Binds a planned member. Returns false, and writes nothing, if it has changed or one of its rows was claimed. */
  replace(replacement: Replacement): Promise<boolean>;
  /** What is left under the tightest cap, after all that is reserved. Undefined if there is no cap. */
  headroom(owner: string, caps: Caps): Promise<Headroom | undefined>;
  /** Leases due jobs, within each lane's limits and the spending limits. It first handles interrupted sends and lapsed orders. */
  claim(request: ClaimRequest): Promise<Claimed>;
  /** Whether a runner with these lanes has anything left to do, now or later. */
  hasWork(lanes: readonly Lane[]): Promise<boolean>;
  renew(claims: readonly Claim[], leaseMs: number): Promise<void>;
  /** Applies events, with their effects on groups. Returns the jobs whose change was allowed. */
  update(changes: readonly Change[]): Promise<Job[]>;

  /** Returns false, and writes nothing, if the job is no longer being sent under this lease. */
  writeJournal(write: JournalWrite): Promise<boolean>;
  /** One page of a job's journal, from this place on. */
  readJournal(id: string, from: number): Promise<JournalEntry[]>;

  /** An owner's jobs by our ids or the providers'. */
  get(owner: string, ids: readonly string[]): Promise<Job[]>;
  /** All of them, or one block, in order of round and position. */
  members(groupId: string, block?: number): Promise<Job[]>;
  /** The blocks that a group's members fall into by their positions, in order. */
  blocks(groupId: string): Promise<Block[]>;
  latestClaim(): Promise<number>;
  /** One page of an owner's claims on rows, newest first. */
  readClaims(filter: ClaimFilter): Promise<NumberedClaim[]>;
  /** Purchases and groups, newest first, without the groups' members. */
  list(filter: JobFilter): Promise<{ jobs: Job[]; total: number }>;
  /** A group's first members that a search for this text finds. */
  matchingMembers(groupId: string, text: string, limit: number): Promise<Job[]>;
  /**
   * A lane's purchases that were sent and have no receipt, whoever owns them, with those abandoned since
   * then.
   */
  unanswered(lane: string, abandonedSince: number): Promise<Job[]>;
  /** Which of these providers' ids already belong to a job. */
  takenIds(lane: string, ids: readonly string[]): Promise<string[]>;
  /** Why the account that this job is to be sent to is paused, if it is. */
  pauseFor(job: Job): Promise<Pause | undefined>;
  /** A job whose paid result could not be saved in this folder for lack of space. */
  stuckIn(folder: string): Promise<Job | undefined>;
  /** What was spent within `windowMs`, or is reserved. Without an owner, everyone's. */
  spending(windowMs: number, owner?: string): Promise<SpendingRow[]>;
  /** The same for any period or project. */
  totals(filter: SpendingFilter, by?: Grouping): Promise<Total[]>;
  /** The jobs that `totals` adds up, oldest first, a page at a time. */
  purchases(filter: SpendingFilter, after?: PurchasePage["last"]): Promise<PurchasePage>;

  /** Records are small JSON values that are not jobs: uploads, conversations, the budget. */
  readRecord(key: RecordKey): Promise<unknown>;
  readRecords(owner: string, kind: string): Promise<Map<string, unknown>>;
  /** If `change` returns `undefined`, the record is deleted. Returns the previous value. */
  changeRecord(key: RecordKey, change: (value: unknown) => unknown): Promise<unknown>;

  overview(): Promise<Overview>;
  /**
   * Deletes and returns a batch of the jobs that ended over `ageMs` ago. Once none are left, deletes records
   * of that age.
   */
  expire(ageMs: number): Promise<Job[]>;
  /** The ids of jobs that are unfinished or ended within `ageMs`, and the hashes of their inputs. */
  namesInUse(ageMs: number): Promise<Set<string>>;

  /** Returns a description of where the ledger is, or throws if it is damaged. */
  check(): Promise<string>;
  close(): Promise<void>;
}

/** The owner of every job outside a team deployment. */
export const LOCAL_OWNER = "";

export const BUDGET_RECORD: RecordKey = { owner: LOCAL_OWNER, kind: "setting", key: "dailyBudgetUsd" };

/** Records that belong to the ledger itself, and neither expire nor move. */
export const HOUSEKEEPING = { owner: LOCAL_OWNER, kind: "housekeeping" } as const;
