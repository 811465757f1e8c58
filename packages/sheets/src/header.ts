import { type Cell, cellText, isBlank } from "./cell.ts";
import type { Row } from "./types.ts";

/** How far a row reaches, without the empty cells at its end. */
export function extent(cells: readonly Cell[]): number {
  return cells.findLastIndex((cell) => !isBlank(cell)) + 1;
}

/**
 * The header's position among a table's first non-empty rows. It is the first row, unless the rows
 * above a likely header are a title: single cells, or short rows that an empty row sets apart.
 */
export function findHeader(sample: readonly Row[]): number {
  // In a single column, the odd row with a separator in its text is no header.
  if (commonest(sample.map(({ cells }) => cells.length)) < 2) return 0;
  const width = Math.max(2, commonest(sample.map(({ cells }) => extent(cells))));
  const firstFull = sample.findIndex(({ cells }) => extent(cells) >= width);
  const [above, full] = [sample[firstFull - 1], sample[firstFull]];
  if (above && full && full.number > above.number + 1 && couldBeHeader(full)) return firstFull;
  const firstWide = sample.findIndex(
    ({ cells }, at) => at === firstFull || cells.filter((cell) => !isBlank(cell)).length > 1,
  );
  const wide = sample[firstWide];
  return wide && couldBeHeader(wide) ? firstWide : 0;
}

/** Data tends to start with a number, and a sentence cut at its commas has a space after each. */
function couldBeHeader({ cells }: Row): boolean {
  const [first = "", ...others] = cells.map(cellText);
  return !/^[\d\s.,/:+-]+$/.test(first) && !others.every((text) => text.startsWith(" "));
}

/** The most frequent value; the larger one in a tie. */
function commonest(values: readonly number[]): number {
  const count = (value: number): number => values.filter((other) => other === value).length;
  return values.toSorted((a, b) => count(b) - count(a) || b - a)[0] ?? 0;
}
