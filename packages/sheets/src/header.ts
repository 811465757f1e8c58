import { type Cell, cellText, isBlank } from "./cell.ts";
import type { Row } from "./types.ts";

/** How far a row reaches, without the empty cells at its end. */
export function extent(cells: readonly Cell[]): number {
  return cells.findLastIndex((cell) => !isBlank(cell)) + 1;
}

/**
 * The header's position among a table's first non-empty rows. It is the first row, unless the rows
 * above a likely header are a title: mostly empty rows, or short ones that an empty row sets apart.
 */
export function findHeader(sample: readonly Row[]): number {
  const width = commonest(sample.map(({ cells }) => extent(cells)));
  // In a single column, the odd row with a note beside it is no header.
  if (width < 2) return 0;
  const firstFull = sample.findIndex(({ cells }) => extent(cells) >= width);
  const [above, full] = [sample[firstFull - 1], sample[firstFull]];
  if (above && full && full.number > above.number + 1 && couldBeHeader(full, sample[firstFull + 1]))
    return firstFull;
  const usual = commonest(sample.map(countFilled));
  const firstWide = sample.findIndex((row) =>
    // One name is a header if it is the last: the column before it is an unnamed index.
    countFilled(row) > 1 ? countFilled(row) * 2 >= usual : extent(row.cells) >= width,
  );
  const wide = sample[firstWide];
  return wide && couldBeHeader(wide, sample[firstWide + 1]) ? firstWide : 0;
}

function countFilled({ cells }: Row): number {
  return cells.filter((cell) => !isBlank(cell)).length;
}

/** Data tends to start with a number, and a list of sentences has no header but its first line. */
function couldBeHeader(row: Row, below: Row = row): boolean {
  const startsWithNumber = ({ cells }: Row): boolean => /^[\d\s.,/:+-]+$/.test(cellText(cells[0]));
  return !startsWithNumber(row) && (startsWithNumber(below) || !(isSentence(row) && isSentence(below)));
}

/** A sentence cut at its commas has a space after each. */
function isSentence({ cells }: Row): boolean {
  return cells.slice(1).every((cell) => cellText(cell).startsWith(" "));
}

/** The most frequent value; the larger one in a tie. */
function commonest(values: readonly number[]): number {
  const count = (value: number): number => values.filter((other) => other === value).length;
  return values.toSorted((a, b) => count(b) - count(a) || b - a)[0] ?? 0;
}
