import { type Cell, cellText, isBlank } from "./cell.ts";
import type { Row } from "./types.ts";

/** The number of cells in a row, not counting blank ones at its end. */
export function usedWidth(cells: readonly Cell[]): number {
  return cells.findLastIndex((cell) => !isBlank(cell)) + 1;
}

/**
 * The header's position among a table's first non-empty rows. It is the first row, unless the rows
 * above a likely header are a title: mostly empty rows, or short ones that an empty row sets apart.
 */
export function findHeader(sample: readonly Row[]): number {
  const width = mostFrequent(sample.map(({ cells }) => usedWidth(cells)));
  // A one-column table starts at its first row, even if a later row is wider because of a note beside it.
  if (width < 2) return 0;
  const firstFull = sample.findIndex(({ cells }) => usedWidth(cells) >= width);
  const [above, full] = [sample[firstFull - 1], sample[firstFull]];
  if (above && full && full.number > above.number + 1 && couldBeHeader(full, sample[firstFull + 1]))
    return firstFull;
  const usual = mostFrequent(sample.map(countFilled));
  const firstWide = sample.findIndex((row) =>
    // A row with one filled cell counts only if that is in the last column, as after an unnamed index column.
    countFilled(row) > 1 ? countFilled(row) * 2 >= usual : usedWidth(row.cells) >= width,
  );
  const wide = sample[firstWide];
  return wide && couldBeHeader(wide, sample[firstWide + 1]) ? firstWide : 0;
}

function countFilled({ cells }: Row): number {
  return cells.filter((cell) => !isBlank(cell)).length;
}

/**
 * Rules out a row that starts with a number, and one that, like the row below it, is a sentence split at its commas.
 */
function couldBeHeader(row: Row, below: Row = row): boolean {
  const startsWithNumber = ({ cells }: Row): boolean => /^[\d\s.,/:+-]+$/.test(cellText(cells[0]));
  return !startsWithNumber(row) && (startsWithNumber(below) || !(isSentence(row) && isSentence(below)));
}

/** Whether the row looks like prose split at its commas: every cell after the first starts with a space. */
function isSentence({ cells }: Row): boolean {
  return cells.slice(1).every((cell) => cellText(cell).startsWith(" "));
}

/** The most frequent value; the larger one in a tie. */
function mostFrequent(values: readonly number[]): number {
  const count = (value: number): number => values.filter((other) => other === value).length;
  return values.toSorted((a, b) => count(b) - count(a) || b - a)[0] ?? 0;
}
