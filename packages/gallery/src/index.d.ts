/** The whole view as one page, which loads nothing from the network. */
export const html: string;

/** What `longhaul://cards/{ids}` holds. An id that is not in the caller's ledger has no card. */
export interface Cards {
  cards: Card[];
  demo: boolean;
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
  /** The tool call that cancels it. */
  cancel?: { name: string; arguments: Record<string, unknown> };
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
  /** The prompt of the job that made it. */
  caption: string;
}

/** The first rows of a sheet. */
export interface Rows {
  columns: string[];
  rows: string[][];
  more: boolean;
}
