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

/** What an adapter or finisher wants remembered and shown, such as a refund link. JSON only. */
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

export const COST_BASES = ["estimate", "reported", "limit", "invoice", "unknown"] as const;

export interface Cost {
  usd?: number;
  sats?: number;
  /** `limit` is the caller's own ceiling on unpriced work; `invoice` is paid by a person, outside the cap. */
  basis: (typeof COST_BASES)[number];
}

export interface Payment {
  invoice: string;
  sats: number;
  expiresAt: number;
}

/** Rows, images or videos of one job that have come through, or failed. */
export interface Tally {
  succeeded: number;
  failed: number;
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
  /** Of a picture, as its header gives them. */
  pixels?: { width: number; height: number };
  savedAt: number;
  /** The version that it takes the place of, which is still there if the move into place never happened. */
  replaces?: { bytes: number; savedAt: number };
  destination: Destination;
}

export interface ReportedFile extends SavedFile {
  /** Expires. There is one over HTTP, and where files are kept in a bucket. */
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
  /** It is busy, or its answer was of no use. */
  "provider",
  /** Several sends in a row had an unknown outcome. */
  "breaker",
  "download",
  /** The folder or bucket cannot be written. */
  "storage",
  /** The disk is full. */
  "space",
  "key",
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

/** What every row of the ledger has. It is stored as JSON, so fields that a newer version adds pass through. */
interface CommonFields {
  id: string;
  owner: string;
  server: string;
  label: string;
  model: string;
  route: Route;
  state: JobState;
  /** The adapter's request or, for a group, its workflow's plan. */
  request: unknown;
  /** How many rows, images or videos it stands for. */
  units: number;
  cost: Cost;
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
  /** Cancelled while its files were being saved. The saving goes on for as long as it works. */
  cancelSaving?: boolean;
  tally?: Tally;
  /** What the provider needs from a person before it goes on. */
  attention?: string;
  /** Why it ended badly, or is `unknown`. */
  error?: string;
  /** Why its last step came to nothing. The step is tried again. */
  setback?: string;
  setbacks: number;
  /** Of the last setback. It means nothing without `setback`, which is all that older versions clear. */
  setbackCause?: WaitCause;
  /** When this run of setbacks began. */
  setbackSince?: number;
  /** Consecutive answers that the work, or its result, is not there. */
  misses: number;
  /** The last is the one most recently asked for. */
  destinations: Destination[];
  files: SavedFile[];
  /** The lease under which files may lie staged. It outlasts the lease, until they have been cleared away. */
  staging?: string;
  /** A repeat asks for the files again; they are owed while these two differ. */
  copiesAsked: number;
  copiesMade: number;
  createdAt: number;
  checkedAt?: number;
  endedAt?: number;
  /** When its next step is wanted. Absent when there is none. */
  dueAt?: number;
  lease?: Lease;
}

/** One row of a member that has few enough to list. */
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

/** What a group may spend without a further call. It is stored, since any process may order the next round. */
export interface Allowance {
  /** For all rounds together. */
  usd: number;
  /** The caller set it. Otherwise it is the consent threshold, or the quote that was agreed to. */
  isCeiling: boolean;
  caps: { totalUsd?: number; ownerUsd?: number };
  grantedAt: number;
}

interface PurchaseFields {
  groupId?: string;
  rows?: MemberRow[];
  /** Set on a member that buys nothing, and takes its results from other jobs. */
  reuse?: { workflow: string; holders: string[] };
  /** A member that waits until the provider has answered the first of its round. */
  held?: boolean;
  prepared?: unknown;
  payment?: Payment;
  handle?: Handle;
  deliveries?: Delivery[];
  /** Whether `find` is still to have its chance with an `unknown` job. */
  searching?: boolean;
  /** Where a job that was cancelled with its result unsaved takes up again, if the request is repeated. */
  resumeAs?: "running" | "collecting";
  /** From 0 to 100. */
  progress?: number;
  /** Fingerprints of other keys, under which the provider does not have it. Their processes leave it alone. */
  barredKeys?: string[];
  sentAt?: number;
  /** By the provider's clock, which also knows the age of work made elsewhere. */
  startedAt?: number;
}

interface GroupFields {
  /** The name of its workflow. */
  finisher?: string;
  /** It has members or rounds that the first release cannot finish, so it has a lane which that does not serve. */
  extended?: boolean;
  /** Tells apart groups whose requests are equal and whose outputs differ, as after an edit to an unused column. */
  variant?: string;
  allowance?: Allowance;
  /** A round that could not be admitted, with its cost. The group is `queued` until a call lets it go on. */
  hold?: { cost?: Cost /** Where a cap is in the way, and not the allowance. */; refusal?: string };
  /** Whether a group's files go in a folder named after it. */
  ownFolder?: boolean;
  /** The last round in which a member of this group may have been billed. */
  billedRound?: number;
  /** The last round that a group's `tally` covers. */
  talliedRound?: number;
}

/** Another kind's fields can be read from any job, and are known to be missing. */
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
