import type { Cell } from "./cell.ts";

/** How a file was saved: plain JSON, and all that is needed to write another like it. */
export type Layout =
  | { format: "csv" | "tsv"; encoding: string; delimiter: string }
  | { format: "json" | "jsonl"; encoding: string; isArray: boolean }
  | { format: "text"; encoding: string }
  | { format: "xlsx"; sheet: string; date1904: boolean };

export type Format = Layout["format"];

export interface ReadOptions {
  /** The file name whose extension gives the format. Default: the path. */
  name?: string | undefined;
  /** A worksheet's name, or its position from 1. Default: the first visible one with rows. */
  sheet?: string | undefined;
  /** A WHATWG label such as `shift_jis`. A byte-order mark overrides it. Default: detected. */
  encoding?: string | undefined;
}

export interface Row {
  /** For messages, counted from 1: the spreadsheet's row, the text's line or the JSON item. */
  number: number;
  /** One for each column. */
  cells: Cell[];
}

/** An input file. It holds nothing open, so there is nothing to close. */
export interface Sheet {
  columns: string[];
  layout: Layout;
  /** Streams the rows that are not empty. Each call reads the file from its start. */
  rows(): AsyncIterable<Row>;
}

export type OutputRows = AsyncIterable<readonly Cell[]> | Iterable<readonly Cell[]>;

export interface Written {
  /** Cells that were given a leading apostrophe, since a spreadsheet would have run them as formulas. */
  escapedCells: number;
}
