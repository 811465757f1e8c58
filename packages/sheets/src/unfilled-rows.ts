import { isBlank } from "./cell.ts";
import { parseTemplate } from "./template.ts";
import type { Row } from "./types.ts";

/** Counts the rows in which every placeholder is blank, so that the prompt is only the template's literal text. */
export class UnfilledRows {
  readonly #placeholders: number[];
  #count = 0;
  #first: number | undefined;

  constructor(template: string | undefined, columns: readonly string[]) {
    this.#placeholders = parseTemplate(template ?? "", columns).filter((part) => typeof part === "number");
  }

  note({ number, cells }: Row): void {
    if (this.#placeholders.length === 0 || !this.#placeholders.every((at) => isBlank(cells[at]))) return;
    this.#count += 1;
    this.#first ??= number;
  }

  notices(): string[] {
    if (this.#count === 0) return [];
    const rows =
      this.#count === 1 ? `1 row (row ${this.#first})` : `${this.#count} rows (first: row ${this.#first})`;
    return [
      `Every placeholder is blank in ${rows}. Such a row is still a paid request, of the template's words alone.`,
    ];
  }
}
