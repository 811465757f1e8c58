import type { Allowance, Cost, Hold, SpendingLimits } from "./cost.ts";

export const JOB_STATES = [
  "awaiting_payment",
  "queued",
  "submitting",
  "running",
  "collecting",
  "succeeded",
  "partial",
  "failed",
  "cancelled",
  "expired",
  "unknown",
] as const;

export type JobState = (typeof JOB_STATES)[number];

/** What an adapter or workflow wants stored and shown, such as a refund link. JSON only. */
export type Facts = Record<string, unknown>;

/** How a provider names accepted work. An adapter may add whatever else it needs to poll. */
export interface Handle {
  id: string;
}

/** Where a job was bought. Changed settings never move it. */
export interface Route {
  /** The adapter's name, which includes its API version. */
  provider: string;
  baseUrl: string;
  /** A fingerprint of the key that admitted the job. */
  keyId: string;
  /** The variables that a process needs in order to work on the job. */
  variables: string[];
}

/** The route of work that is done on this machine, free of charge. */
export const NO_ACCOUNT: Route = { provider: "local", baseUrl: "", keyId: "", variables: [] };

export interface Payment {
  invoice: string;
  sats: number;
  expiresAt: number;
}

/** How many of a job's rows, images or videos have succeeded and failed. */
export interface Tally {
  succeeded: number;
  failed: number;
  /** How many of those that failed may have been billed, with no known outcome. */
  unknown?: number;
}

export interface Destination {
  folder: string;
  /** The file name to use, without an extension. Default: made from the job's label and id. */
  name?: string;
}

export function sameDestination(a: Destination | undefined, b: Destination | undefined): boolean {
  return a?.folder === b?.folder && a?.name === b?.name;
}

export interface FileNaming {
  /** Tells a job's files apart, such as `video` or `manifest`. A role is saved once. */
  role: string;
  /** Replaces the job's own file name. */
  name?: string;
  /** Follows the job's own file name. */
  suffix?: string;
}

export interface SavedFile extends FileNaming {
  path: string;
  bytes: number;
  /** A picture's size, read from its header. */
  pixels?: { width: number; height: number };
  savedAt: number;
  /** The version that this one replaces, which is still at `path` if this one was never moved into place. */
  replaces?: { bytes: number; savedAt: number };
  destination: Destination;
}

export interface ReportedFile extends SavedFile {
  /** An expiring download link. Present when serving over HTTP, or when files are kept in a bucket. */
  link?: string;
}

/** A result that arrived with the reply to a submit: a link, or bytes put aside in the work folder. */
export type Delivery = FileNaming & { extension?: string; likelyExtension?: string } & (
    | { url: string }
    | { spooled: string }
  );

/** What a job can be waiting for. */
export const WAIT_CAUSES = [
  "network",
  /** The provider is busy, or its response was unusable. */
  "provider",
  /** Several sends in a row had an unknown outcome. */
  "breaker",
  "download",
  /** The folder or bucket cannot be written. */
  "storage",
  /** The disk is full. */
  "space",
  "key",
  /** Sending it would pass a cap or a ceiling. */
  "budget",
  /** Nothing is wrong: other work is ahead of it, or no runner is at work. */
  "turn",
  /** Any other failure of a step. */
  "retry",
] as const;

export type WaitCause = (typeof WAIT_CAUSES)[number];

export interface Lease {
  token: string;
  until: number;
}

/**
 * What every row of the ledger has. It is stored as JSON, so fields that a newer version adds pass through.
 */
interface CommonFields {
  id: string;
  owner: string;
  server: string;
  label: string;
  model: string;
  /** The user's name for the work that it belongs to. Members have their group's. */
  project?: string;
  route: Route;
  state: JobState;
  /** The adapter's request or, for a group, its workflow's plan. */
  request: unknown;
  /** How many rows, images or videos it stands for. */
  units: number;
  cost: Cost;
  /** Kept free under the limits until the real cost is known. */
  worstUsd?: number;
  /** Whether money may have been spent on it. */
  billed: boolean;
  notices: string[];
  facts: Facts;
  position: number;
  /** Counts a group's retries. A member belongs to the round that added it. */
  round: number;
  /** Whether the free steps before the purchase are done. */
  ready: boolean;
  /** How often it has been sent. It is sent again only after the provider clearly said "not now". */
  sends: number;
  result?: unknown;
  cancel?: "requested" | "sent" | "declined";
  /** Cancelled while its files were being saved. Saving continues unless it gets stuck. */
  cancelSaving?: boolean;
  tally?: Tally;
  /** What the provider needs from a person before it goes on. */
  attention?: string;
  /** Why it ended badly, or is `unknown`. */
  error?: string;
  /** Why its last step failed. The step is retried. */
  setback?: string;
  setbacks: number;
  /** The cause of the last setback. Ignore it if `setback` is unset, since older versions clear only that. */
  setbackCause?: WaitCause;
  /** When this run of setbacks began. */
  setbackSince?: number;
  /** Consecutive answers that the work, or its result, is not there. */
  misses: number;
  /** The last is the one most recently asked for. */
  destinations: Destination[];
  files: SavedFile[];
  /** The lease token that names its staged files. It is kept after the lease ends, until they are removed. */
  staging?: string;
  /** A repeated request can ask for the files again. A copy is due while this exceeds `copiesMade`. */
  copiesAsked: number;
  copiesMade: number;
  createdAt: number;
  checkedAt?: number;
  endedAt?: number;
  /** When its next step is wanted. Absent when there is none. */
  dueAt?: number;
  lease?: Lease;
}

/** One row of a member. Stored only for members with few enough rows to list. */
export interface MemberRow {
  /** Its place in the group, from 1. */
  number: number;
  key?: string;
  /** The role of its file, where the member has one for each of several rows. */
  role?: string;
  /** Without an extension. */
  fileName?: string;
  /** Its estimate, which prices a retry. */
  usd?: number;
  claim?: { scope: string; keys: string };
}

interface PurchaseFields {
  groupId?: string;
  rows?: MemberRow[];
  /** Set on a member that buys nothing, and takes its results from other jobs. */
  reuse?: { workflow: string; holders: string[] };
  /**
   * Its request is made from its holders' results, so it has none yet, and only reserves an estimate. Once they have
   * settled, its workflow binds it, which puts the real job in its place.
   */
  planned?: boolean;
  /** The folder for its files, within its group's own. */
  folder?: string;
  /** The holder that wakes it by settling. */
  awaits?: string;
  /** A member that waits until the provider has answered those of the waves before its own. */
  held?: boolean;
  wave?: number;
  limits?: SpendingLimits;
  /** The adapter's own estimate, or else the floor. Reported costs are measured against it. */
  quotedUsd?: number;
  /** The latest claim that was read to plan it. Only a member that has one can be planned again. */
  claimsRead?: number;
  /** It stands for rows whose price a sample is to measure, and is withheld when its wave comes. */
  provisional?: boolean;
  /** A limit kept it from being sent. It has ended unbilled, and its group's workflow plans its rows again. */
  withheld?: boolean;
  /** Its rows are sent one by one, and its journal says what became of each. */
  byRow?: boolean;
  prepared?: unknown;
  payment?: Payment;
  handle?: Handle;
  deliveries?: Delivery[];
  /** Whether an `unknown` job is still in its first searches with `find`, during which it is not settled. */
  searching?: boolean;
  /** For a job that was cancelled or given up with its result unsaved: the state it resumes in if the request is repeated. */
  resumeAs?: "running" | "collecting";
  /** From 0 to 100. */
  progress?: number;
  /**
   * Fingerprints of other API keys under which the provider cannot find it. Runners with those keys skip it.
   */
  barredKeys?: string[];
  sentAt?: number;
  /** When the provider says it started. This gives the age of work made elsewhere too. */
  startedAt?: number;
}

interface GroupFields {
  /** The name of its workflow. */
  finisher?: string;
  /** It has members or rounds that version 0.1.0 cannot finish, so it goes in a lane that version ignores. */
  extended?: boolean;
  /**
   * Tells apart groups whose requests are equal and whose outputs differ, as after an edit to an unused
   * column.
   */
  variant?: string;
  allowance?: Allowance;
  hold?: Hold;
  /** It was held for too long, and orders no more until a retry. */
  lapsed?: boolean;
  /** Whether a group's files go in a folder named after it. */
  ownFolder?: boolean;
  /** Set where its outputs are kept current while it runs: how long after a member's end they are written again. */
  refreshMs?: number;
  /** The last round in which a member of this group may have been billed. */
  billedRound?: number;
  /** The last round that a group's `tally` covers. */
  talliedRound?: number;
}

/** Types another kind's fields as undefined, so that they can be read from any job without narrowing. */
type Absent<Fields> = { [Name in keyof Fields]?: undefined };

/** One paid request. */
export interface PurchaseJob extends CommonFields, PurchaseFields, Absent<GroupFields> {
  kind: "purchase";
}

/** Several purchases under one id. */
export interface GroupJob extends CommonFields, GroupFields, Absent<PurchaseFields> {
  kind: "group";
}

/** A call that was answered at once, and only counts as spending. */
export interface ExpenseJob extends CommonFields, Absent<PurchaseFields & GroupFields> {
  kind: "expense";
}

export type Job = PurchaseJob | GroupJob | ExpenseJob;

/** Changes to a job's fields, whatever its kind. */
export type JobPatch = Partial<CommonFields & PurchaseFields & GroupFields>;
