import type { Cost } from "./job/cost.ts";
import type { Job, ReportedFile } from "./job/job.ts";

/** Among a billion rows, two different ones share a key of this length with a chance of one in 10^11. */
export const KEY_BYTES = 12;

/** The role of the file in which a group lists its rows with their results. */
export const TABLE_ROLE = "table";
/** The role of the web page that shows a group's rows. */
export const PAGE_ROLE = "page";
/** The role that an image batch's page has instead. */
export const CONTACT_SHEET_ROLE = "contact-sheet";

export type RowState = "pending" | "succeeded" | "failed" | "unknown" | "cancelled";

/** What became of one row. Counts, replies, outputs and retries all read this. */
export interface RowResult {
  /** Its place in the order, from 1. */
  number: number;
  /** What the user calls it, such as a product's code. */
  key?: string;
  /** In a table of several steps each row has a result for each, and this is the step's name. */
  step?: string;
  /** It failed only because another step did, whose result it needs. */
  blocked?: boolean;
  label: string;
  state: RowState;
  /** Only the files that still exist. */
  files: ReportedFile[];
  deletedFiles: number;
  /** Its share of the purchase. Absent where nothing was billed or reserved. */
  cost?: Cost;
  error?: string;
  /** It may have been billed, so only a retry with `includeUnknown` buys it again. */
  inDoubt?: boolean;
  /** The member that gave this result. */
  job: Job;
}

export interface RowWithTakes extends RowResult {
  /** The results that it had before it was redone, oldest first. */
  earlier: RowResult[];
}

/** How an order's rows divide up before anything is bought. */
export interface RowPlan {
  toBuy: number;
  /** Another order has their result, or is buying it. */
  reused: number;
  /** Another order paid, or may have paid, and got no result. Only a retry buys them. */
  blocked: number;
  /** Rows with nothing to send, such as an empty prompt. */
  skipped: number;
  /** For a table of steps, whose other figures count cells. */
  steps?: StepPlan[];
}

export interface StepPlan {
  name: string;
  model: string;
  toBuy: number;
  reused: number;
  /** Of those to buy. Absent where the price is unknown. */
  usd?: number;
}

/** Says that a job holds the results of these rows, or will, so that no other order buys them. */
export interface RowClaim {
  /** Rows can be equal only within a scope, so an order reads only the claims in its own. */
  scope: string;
  /** The row keys, in the job's own order, joined and in base64. */
  keys: string;
  /** Which of the job's files is meant, where it has one for each of several rows. */
  role?: string;
}

export interface StoredClaim extends RowClaim {
  jobId: string;
}

/** A row's result as a provider's batch reports it. */
export interface DecodedRow<Value> {
  /** Absent where the line has none that can be read. */
  key: string | undefined;
  value?: Value;
  /** Why the row has no whole result. There may be a partial `value` all the same. */
  problem?: "failed" | "blocked" | "cut_off" | "unreadable";
  reason?: string;
}

/** How rows travel in a provider's batch, one on each line. */
export interface RowCodec<Request, Value> {
  /** The most that one batch may hold. */
  limits: { rows: number; bytes: number };
  /** The line, with its line break. */
  encode(key: string, request: Request): string;
  /** The key of a line that `encode` made. */
  keyOf(line: string): string;
  decode(line: string): DecodedRow<Value>;
}

/** The name of the kept file that holds a job's `JournalEntry`s as JSONL, by place. A row without one was not sent. */
export const JOURNAL = "journal";

/** What became of one row of a purchase that is sent row by row. */
export interface JournalEntry extends RowOutcome {
  /** Among the purchase's rows, from 0. */
  place: number;
}

export interface RowOutcome {
  /** A row that stays `sent` may have been billed. */
  outcome: "sent" | "answered" | "failed";
  /** JSON: an answer's facts, or else the reason as a string. */
  body: string;
  /** Absent where the provider did not say. */
  usd?: number;
}
