import type { Cell, Layout, Written } from "@longhaul/sheets";

const ENCODING = "utf-8";
/** How an output is written whose extension names another format than its input's. */
export const LAYOUTS: Record<string, Layout> = {
  ".csv": { format: "csv", encoding: ENCODING, delimiter: "," },
  ".tsv": { format: "tsv", encoding: ENCODING, delimiter: "\t" },
  ".json": { format: "json", encoding: ENCODING, isArray: true },
  ".jsonl": { format: "jsonl", encoding: ENCODING, isArray: false },
  ".ndjson": { format: "jsonl", encoding: ENCODING, isArray: false },
  ".xlsx": { format: "xlsx", sheet: "Sheet1", date1904: false },
};
/** Numbers that a spreadsheet shows as they are spelled here, which leaves out `007` and long ids. */
const PLAIN_NUMBER = /^(?=.{1,11}$)(0|-?[1-9]\d*|-?(0|[1-9]\d*)\.\d*[1-9])$/;

/** For a results table, which may be written many times, so no count is given. */
export function noticesOn({ escapedCells }: Written): string[] {
  if (escapedCells === 0) return [];
  return [
    "In the results table, text that starts with =, +, - or @ has an apostrophe added, so that a spreadsheet does not run it as a formula.",
  ];
}

/** A text file has no types, and a workbook made from one should still be able to add up its numbers. */
export function typedForWorkbook(cell: Cell): Cell {
  return typeof cell === "string" && PLAIN_NUMBER.test(cell) ? Number(cell) : cell;
}
