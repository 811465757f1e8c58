import type { Facts, MemberRow, Route } from "./job/job.ts";
import type { Quote } from "./provider/provider.ts";
import type { RowClaim, RowPlan } from "./rows.ts";

export const PROJECT_CHARACTERS = 100;

/** The choices that every tool which starts a job offers. */
export interface Terms {
  take?: number;
  maxCostUsd?: number;
  dryRun?: boolean;
  /** As the user wrote it. Default: the output folder. */
  folder?: string;
  /** For the file of a single job, or those of a group's workflow. */
  fileName?: string;
  /** What it is filed under. It is no part of what makes two requests the same. */
  project?: string;
}

/** One job of an order, checked and priced. */
export interface QuotedItem {
  quote: Quote;
  route: Route;
  /** What a person would know it by, such as the prompt. */
  label: string;
  /** In a retry, the position of the member that it replaces. Default: a new one. */
  position?: number;
  facts?: Facts;
  rows?: MemberRow[];
  claims?: RowClaim[];
  /** Set where nothing is bought, or not yet: the jobs that hold its rows or its inputs, by id or by their place in this order. */
  holders?: (string | number)[];
  /** Default: the round's first purchase is wave 0, and the others are wave 1. */
  wave?: number;
  /** It is sent only while its worst case fits under the limits. */
  reservesWorst?: boolean;
  /** See the job's fields of these names. */
  planned?: boolean;
  folder?: string;
  provisional?: boolean;
  withheld?: boolean;
}

/** The jobs that a call or a workflow wants added to the ledger. */
export interface Round {
  items: readonly QuotedItem[];
  /** Equal for identical requests, which is how a repeat is detected. */
  fingerprint?: string;
  /** Default 1. */
  take?: number;
  /** Which claims were read to plan it. If another takes one of its rows meanwhile, it is planned again. */
  claimsRead?: { upTo: number; scopes: readonly string[] };
  rows?: RowPlan;
  /** What it buys, in a few words, where its items have several models. */
  summary?: string;
  /** What its items are expected to cost for each dollar quoted. Default 1. */
  priceFactor?: number;
  /** What a sample adds to the quote. An order is never refused over it. */
  premiumUsd?: number;
  /** The rows left for later because they do not fit: their price, and that of the next one alone. */
  rest?: { rows: number; usd: number; nextUsd: number };
  /** What was translated, dropped or assumed. */
  notices?: string[];
}
