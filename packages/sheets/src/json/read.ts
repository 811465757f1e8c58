import { type Cell, ExactNumber, isBlank } from "../cell.ts";
import { TEXT_COLUMN } from "../columns.ts";
import { checkRowSize, checkShape } from "../limits.ts";
import type { TextFile } from "../text-file.ts";
import type { Row, Sheet } from "../types.ts";
import { parseItems } from "./parse.ts";

/** Reads the whole file once to find the columns, since any row may have a new key. */
export async function openJson(file: TextFile, format: "json" | "jsonl"): Promise<Sheet> {
  const isArray = (await firstCharacter(file)) === "[";
  const positions = new Map<string, number>();
  let headerCharacters = 0;

  function toCells(number: number, value: Cell): Cell[] {
    const cells: Cell[] = new Array(positions.size).fill(undefined);
    for (const [key, cell] of fieldsOf(value)) {
      const position = positions.get(key) ?? positions.size;
      if (position === positions.size) {
        positions.set(key, position);
        headerCharacters += key.length;
        checkShape(number, positions.size);
        checkRowSize(headerCharacters, number);
      }
      cells[position] = cell;
    }
    return cells;
  }

  async function* rows(): AsyncGenerator<Row> {
    for await (const items of parseItems(file.chunks(), isArray)) {
      for (const { number, value } of items) {
        const cells = toCells(number, value);
        if (!cells.every(isBlank)) yield { number, cells };
      }
    }
  }

  for await (const items of parseItems(file.chunks(), isArray)) {
    for (const { number, value } of items) toCells(number, value);
  }
  return { columns: [...positions.keys()], layout: { format, encoding: file.encoding, isArray }, rows };
}

function fieldsOf(value: Cell): [string, Cell][] {
  if (value === null) return [];
  const isObject = typeof value === "object" && !Array.isArray(value) && !(value instanceof ExactNumber);
  return isObject ? Object.entries(value) : [[TEXT_COLUMN, value]];
}

async function firstCharacter(file: TextFile): Promise<string | undefined> {
  for await (const chunk of file.chunks()) {
    if (chunk.trim()) return chunk.trim()[0];
  }
  return undefined;
}
