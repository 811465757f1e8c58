import { cellText, isBlank } from "./cell.ts";
import { nameAddedColumns } from "./columns.ts";
import { SheetError } from "./error.ts";
import { findHeader, usedWidth } from "./header.ts";
import { checkShape } from "./limits.ts";
import type { Layout, Row, Sheet } from "./types.ts";

/** A table's rows as the file has them, title and empty ones included, in batches. */
export type Grid = AsyncIterable<Row[]>;

const SAMPLE_ROWS = 50;
const SAMPLE_CHARACTERS = 1024 * 1024;
/** A table pasted from a chat ends with this line, which is skipped. The opening fence is skipped as a title. */
const CODE_FENCE = "```";

/** Appends the first non-empty rows to `sample`, so that the caller keeps them even if reading then throws. */
export async function fillSample(sample: Row[], grid: Grid): Promise<void> {
  let characters = 0;
  for await (const batch of grid) {
    for (const row of batch) {
      const width = usedWidth(row.cells);
      checkShape(row.number, width);
      if (width === 0) continue;
      for (const cell of row.cells) characters += cellText(cell).length;
      if (sample.push(row) === SAMPLE_ROWS || characters > SAMPLE_CHARACTERS) return;
    }
  }
}

export async function hasRows(sheet: Sheet): Promise<boolean> {
  for await (const _row of sheet.rows()) return true;
  return false;
}

/** Makes a sheet of a CSV file's or a worksheet's grid. */
export function openTable(layout: Layout, sample: readonly Row[], readGrid: () => Grid): Sheet {
  const table = sample.slice(findHeader(sample));
  const header = table[0] ?? { number: 0, cells: [] };
  // An unnamed column at either end counts only if there is something in it.
  const width = Math.min(header.cells.length, Math.max(0, ...table.map(({ cells }) => usedWidth(cells))));
  const margin = Math.min(width, ...table.map(({ cells }) => cells.findIndex((cell) => !isBlank(cell))));
  const names = header.cells
    .slice(margin, width)
    .map((cell, at) => cellText(cell).trim() || `column_${at + 1}`);

  async function* rows(): AsyncGenerator<Row> {
    for await (const batch of readGrid()) {
      for (const row of batch) {
        const used = usedWidth(row.cells);
        checkShape(row.number, used);
        if (used === 0 || row.number <= header.number || (used === 1 && row.cells[0] === CODE_FENCE))
          continue;
        if (used > width) throw tooManyCells(layout, row.number, used, width);
        if (margin > 0 && usedWidth(row.cells.splice(0, margin)) > 0) {
          throw new SheetError("A cell lies to the left of the header.", "Give its column a name.", {
            row: row.number,
          });
        }
        while (row.cells.length < names.length) row.cells.push("");
        if (row.cells.length > names.length) row.cells.length = names.length;
        yield row;
      }
    }
  }
  return { columns: nameAddedColumns([], names), layout, rows };
}

function tooManyCells(layout: Layout, row: number, used: number, width: number): SheetError {
  const quoting =
    "delimiter" in layout
      ? `Put double quotes around text that contains ${JSON.stringify(layout.delimiter)}. `
      : "";
  return new SheetError(
    `The row has more cells than the header: ${used} against ${width}.`,
    `Delete the extra cells, or give their columns a name. ${quoting}If the first row is a title, leave an empty row below it.`,
    { row },
  );
}
