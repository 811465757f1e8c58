import { plural } from "@longhaul/formatters";
import { type Cell, cellText, type Row } from "@longhaul/sheets";

const MEDIA_PATH = /^[^\n]{1,1000}\.(png|jpe?g|webp|gif|heic|mp4|mov|mp3|wav|pdf)$/i;

/** Finds the columns that hold only paths of media files, which a user probably means to send as files. */
export class PathColumns {
  readonly #rows = new Map<number, { paths: number; others: number }>();

  constructor(columns: readonly number[]) {
    for (const column of columns) this.#rows.set(column, { paths: 0, others: 0 });
  }

  note({ cells }: Pick<Row, "cells">): void {
    for (const [column, counts] of this.#rows) {
      // One cell of other text rules the column out, so the rest of a long sheet is not tested.
      const text = counts.others === 0 ? cellText(cells[column]).trim() : "";
      if (text) counts[MEDIA_PATH.test(text) ? "paths" : "others"] += 1;
    }
  }

  found(): number[] {
    return [...this.#rows]
      .filter(([, { paths, others }]) => paths > 0 && others === 0)
      .map(([column]) => column);
  }
}

/** Counts the blank cells of the columns that give arguments, since such a row falls back to a default. */
export class BlankCells {
  readonly #blanks = new Map<number, number[]>();

  constructor(columns: readonly number[]) {
    for (const column of columns) this.#blanks.set(column, []);
  }

  note({ number, cells }: { number: number; cells: readonly Cell[] }): void {
    for (const [column, rows] of this.#blanks) if (cellText(cells[column]).trim() === "") rows.push(number);
  }

  notices(columns: readonly string[]): string[] {
    return [...this.#blanks]
      .filter(([, rows]) => rows.length > 0)
      .map(
        ([column, rows]) =>
          `The column ${JSON.stringify(columns[column])} is blank in ${plural(rows.length, "row")} (first: row ${rows[0]}), which go without it.`,
      );
  }
}
