import { type Cell, FormattedValue } from "../cell.ts";
import { SheetError } from "../error.ts";
import { checkRowSize, checkShape } from "../limits.ts";
import type { Row } from "../types.ts";
import type { Attributes, XmlVisitor } from "./archive.ts";
import type { NumberFormatter } from "./numbers.ts";
import { type SharedStrings, TextCollector } from "./strings.ts";

/** Turns a worksheet's XML into rows. */
export class RowBuilder implements XmlVisitor {
  readonly #strings: SharedStrings;
  readonly #formatNumber: NumberFormatter;
  readonly #collector = new TextCollector();
  readonly #finished: Row[] = [];
  #row: Row = { number: 0, cells: [] };
  #cell: Attributes = {};
  #column = -1;
  #hasFormula = false;
  #rowCharacters = 0;
  #sharedCharacters = 0;

  constructor(strings: SharedStrings, formatNumber: NumberFormatter) {
    this.#strings = strings;
    this.#formatNumber = formatNumber;
  }

  /** Call after each chunk of XML, with its length. Returns the rows completed since the last call. */
  take(characters: number): Row[] {
    checkRowSize(this.#rowCharacters, this.#row.number);
    this.#rowCharacters += characters;
    return this.#finished.splice(0);
  }

  open(tag: string, attributes: Attributes): void {
    this.#collector.open(tag);
    if (tag === "c") {
      this.#cell = attributes;
      this.#column = attributes.r ? columnIndex(attributes.r) : this.#column + 1;
      this.#hasFormula = false;
    } else if (tag === "row") {
      this.#row = { number: Number(attributes.r) || this.#row.number + 1, cells: [] };
      this.#column = -1;
    } else if (tag === "f") {
      this.#hasFormula = true;
    }
  }

  text(text: string): void {
    this.#collector.text(text);
  }

  close(tag: string): void {
    this.#collector.close(tag);
    if (tag === "c") this.#place(this.#value(this.#collector.take()));
    if (tag !== "row") return;
    this.#finished.push(this.#row);
    this.#rowCharacters = 0;
    this.#sharedCharacters = 0;
  }

  #place(cell: Cell): void {
    if (cell === "") return;
    const { number, cells } = this.#row;
    checkShape(number, this.#column + 1);
    while (cells.length < this.#column) cells.push("");
    cells[this.#column] = cell;
  }

  #value(text: string): Cell {
    const { t: type = "n", s: style = "0" } = this.#cell;
    if (text === "" && this.#hasFormula && type !== "str") {
      throw new SheetError(
        `The formula in column ${this.#column + 1} has no saved result.`,
        "Open the workbook in a spreadsheet program and save it again.",
        { row: this.#row.number },
      );
    }
    if (text === "") return "";
    if (type === "b") return new FormattedValue(text === "1" ? "TRUE" : "FALSE", text === "1", 0);
    if (type === "n" && Number.isFinite(Number(text))) return this.#formatNumber(Number(text), Number(style));
    if (type !== "s") return text;
    const shared = this.#strings(Number(text));
    this.#sharedCharacters += shared.length;
    checkRowSize(this.#sharedCharacters, this.#row.number);
    return shared;
  }
}

/** The column index of a cell reference, from 0: `C7` gives 2. */
function columnIndex(reference: string): number {
  let column = 0;
  for (let at = 0; reference.charCodeAt(at) >= 65; at++)
    column = column * 26 + (reference.charCodeAt(at) & 31);
  return column - 1;
}
