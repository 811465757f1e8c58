/** The whole view as one page, which loads nothing from the network. */
export const html: string;

/** The view's styles and script alone. In a page that also holds a `SavedPage`, they show that, and need no host. */
export const view: string;

/** The script's hash, as a content security policy takes it. */
export const scriptHash: string;

/** What `longhaul://cards/{ids}` holds. An id that is not in the caller's ledger has no card. */
export interface Cards {
  cards: Card[];
  demo: boolean;
  /** The name of the server's tool that lists jobs. */
  listTool?: string;
}

/** A job or a group, worded for a person. */
export interface Card {
  id: string;
  state: string;
  /** Whether it can still change by itself. */
  live: boolean;
  label?: string;
  model?: string;
  createdAt?: number;
  /** From 0 to 100, if known. */
  progress?: number;
  cost?: string;
  counts?: string;
  errors: string[];
  notes: string[];
  files: CardFile[];
  moreFiles?: number;
  /** An invoice that has yet to be paid. */
  payment?: { invoice: string; sats: number; expiresAt: number };
  /** Money that can be claimed back with a Lightning wallet. */
  refund?: { link: string; sats?: number; claimBy: string };
  /** The tool call that cancels it. */
  cancel?: ToolCall;
  /** Set for a group that lists its rows. */
  rows?: RowTally;
  /** The tool call that buys its failed rows again, and what this server calls that tool's other arguments. */
  redo?: ToolCall & { names: { dryRun: string; ceiling: string; unknown: string } };
  /** A group's results table and its page. */
  outputs?: CardFile[];
}

/** A group's rows need reading again only when one of these numbers changes. */
export interface RowTally {
  round: number;
  succeeded: number;
  unsuccessful: number;
  /** The one of the card's errors that is no row's. */
  error?: string;
}

export interface ToolCall {
  name: string;
  arguments: Record<string, unknown>;
}

export interface CardFile {
  /** The resource that holds it. Below it are `/pieces/{index}`, `/link` and, for a sheet, `/rows`. */
  uri: string;
  name: string;
  path: string;
  kind: "image" | "video" | "audio" | "sheet" | "text" | "other";
  mimeType: string;
  bytes: number;
  pieces: number;
  /** The prompt of the job that made it. In a group, its row's name and the words that tell it from the others. */
  caption: string;
  /** It changes when the file is written again. */
  savedAt?: number;
}

/** A row's file. In a saved page, its `uri` and `path` are relative to the page. */
export type RowFile = Pick<CardFile, "uri" | "name" | "path" | "kind" | "mimeType" | "bytes" | "savedAt">;

/** The first rows of a sheet. */
export interface Rows {
  columns: string[];
  rows: string[][];
  more: boolean;
}

export type RowFilter = "all" | "failed";

/** What `longhaul://jobs/{id}/rows/{filter}/{page}` holds: one page of a group's rows. */
export interface RowPage extends RowSummary {
  rows: Row[];
  /** From 0. The last page stands in for any beyond it. */
  page: number;
  pageSize: number;
}

export interface RowSummary {
  /** A list of images or videos has one step, without a name. */
  steps: Step[];
  /** What is made from all the rows together, such as a film. Each has one cell. */
  joins: Row[];
  total: number;
  /** The rows in which some step has ended without a result. */
  failed: number;
  /** Whether any of those may have been billed. */
  inDoubt: boolean;
}

export interface Step {
  name: string;
  model: string;
  isText: boolean;
  /** Its pictures' width over their height, once that is known. */
  shape?: number;
}

export interface Row {
  /** Its place among all the rows, from 0. Joins count down from -1. */
  index: number;
  /** Its key, or else its number. */
  title: string;
  /** The words of its prompt that tell it from the others. */
  caption: string;
  /** What the retry tool knows it by. Absent if that name would mean another row. */
  name?: string;
  state: RowState;
  failed: boolean;
  cost?: string;
  /** One for each step, and null where the step was skipped. */
  cells: (Cell | null)[];
}

export type RowState = "pending" | "succeeded" | "failed" | "unknown" | "cancelled";

/** One attempt at a cell. */
export interface Take {
  state: RowState;
  prompt?: string;
  text?: string;
  files: RowFile[];
  cost?: string;
  error?: string;
}

export interface Cell extends Take {
  /** It failed only because another cell did. */
  blocked?: boolean;
  inDoubt?: boolean;
  /** Its results from before it was redone, oldest first. */
  earlier?: Take[];
}

/** What a page on disk holds, as JSON in its element `#saved`. */
export interface SavedPage extends RowSummary {
  card: Card;
  savedAt: number;
  rows: Row[];
}
