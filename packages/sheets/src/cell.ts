/** A JSON number that JavaScript would round or respell, such as a 64-bit id or `1.50`. */
export class ExactNumber {
  readonly text: string;

  constructor(text: string) {
    this.text = text;
  }
}

/** A number, date or boolean in a workbook: the text that the user sees, and the value behind it. */
export class FormattedValue {
  readonly text: string;
  readonly value: number | boolean;
  /** A built-in number format's id, or a custom format's code. */
  readonly format: number | string;

  constructor(text: string, value: number | boolean, format: number | string) {
    this.text = text;
    this.value = value;
    this.format = format;
  }
}

/** Any JSON value, or a number with its original text. `undefined` is a missing cell. */
export type Cell =
  | string
  | number
  | boolean
  | null
  | undefined
  | ExactNumber
  | FormattedValue
  | readonly Cell[]
  | { readonly [key: string]: Cell };

/** The cell as the user sees it. Arrays and objects are JSON. */
export function cellText(cell: Cell): string {
  if (typeof cell === "string") return cell;
  if (cell === null || cell === undefined) return "";
  return cell instanceof FormattedValue ? cell.text : cellJson(cell);
}

export function isBlank(cell: Cell): boolean {
  return cellText(cell).trim() === "";
}

/** `JSON.stringify` that keeps exact numbers; `JSON.rawJSON` is missing from Node 20. */
export function cellJson(cell: Cell): string {
  if (typeof cell !== "object" || cell === null) return JSON.stringify(cell ?? null);
  if (cell instanceof ExactNumber) return cell.text;
  if (cell instanceof FormattedValue) return JSON.stringify(cell.value);
  if (Array.isArray(cell)) return `[${cell.map(cellJson).join(",")}]`;
  return objectJson(Object.keys(cell), Object.values(cell));
}

export function objectJson(keys: readonly string[], cells: readonly Cell[]): string {
  const members: string[] = [];
  for (const [index, key] of keys.entries()) {
    if (cells[index] !== undefined) members.push(`${JSON.stringify(key)}:${cellJson(cells[index])}`);
  }
  return `{${members.join(",")}}`;
}
