import { objectJson } from "../cell.ts";
import { encodeRows } from "../chunks.ts";
import type { OutputRows } from "../types.ts";

/** One object on each line, inside an array if the input was one. */
export async function* encodeJson(
  isArray: boolean,
  columns: readonly string[],
  rows: OutputRows,
): AsyncGenerator<string> {
  if (!isArray) return yield* encodeRows(rows, (cells) => `${objectJson(columns, cells)}\n`);
  yield "[";
  yield* encodeRows(rows, (cells, index) => `${index > 0 ? "," : ""}\n  ${objectJson(columns, cells)}`);
  yield "\n]\n";
}
