import { PassThrough, Readable } from "node:stream";
import yazl from "yazl";
import { type Cell, cellText, FormattedValue } from "../cell.ts";
import { encodeRows } from "../chunks.ts";
import type { Layout, OutputRows } from "../types.ts";
import { escapeXml, fixedParts, SHEET_PART, SHEET_START, STYLES_PART, stylesPart } from "./parts.ts";

/** Excel calls a workbook damaged if a cell holds more. */
const MAX_CELL_CHARACTERS = 32_767;
const CUT_MARK = "… [cut: too long for an Excel cell]";
/** Wide enough for a date and time, which Excel would otherwise show as ####. */
const COLUMN_WIDTH = 20;
/** What XML cannot hold or would change, and text that would be mistaken for an escape. */
const NEEDS_ESCAPE = /[^\t\n -\uD7FF\uE000-\uFFFD\u{10000}-\u{10FFFF}]|_(?=[xX][\da-fA-F]{4})/gu;

/** The position of each number format among the cell styles. */
type Styles = Map<number | string, number>;

/** Text is written as inline strings, which are never formulas and need no table in memory. */
export function encodeXlsx(
  { sheet, date1904 }: Extract<Layout, { format: "xlsx" }>,
  columns: readonly string[],
  rows: OutputRows,
): Readable {
  const zip = new yazl.ZipFile();
  const output = zip.outputStream.pipe(new PassThrough());
  const styles: Styles = new Map([[0, 0]]);
  const worksheet = Readable.from(worksheetXml(columns, rows, styles), { objectMode: false });
  // yazl passes on neither an error from its input nor the loss of its output.
  worksheet.on("error", (error) => output.destroy(error));
  zip.on("error", (error) => output.destroy(error));
  output.on("close", () => worksheet.destroy());

  for (const [name, xml] of Object.entries(fixedParts(sheet, date1904)))
    zip.addBuffer(Buffer.from(xml), name);
  zip.addReadStream(worksheet, SHEET_PART);
  // Only after the last row is it known which formats were used.
  zip.addReadStreamLazy(STYLES_PART, (done) => done(null, Readable.from([stylesPart([...styles.keys()])])));
  zip.end();
  return output;
}

async function* worksheetXml(
  columns: readonly string[],
  rows: OutputRows,
  styles: Styles,
): AsyncGenerator<string> {
  const letters = columns.map((_, at) => columnLetters(at));
  const rowXml = (cells: readonly Cell[], row: number): string =>
    `<row r="${row}">${letters.map((column, at) => cellXml(cells[at], column + row, styles)).join("")}</row>`;
  yield `${SHEET_START}<cols><col min="1" max="${columns.length}" width="${COLUMN_WIDTH}" customWidth="1"/></cols>`;
  yield `<sheetData>${rowXml(columns, 1)}`;
  yield* encodeRows(rows, (cells, index) => rowXml(cells, index + 2));
  yield "</sheetData></worksheet>";
}

function cellXml(cell: Cell, reference: string, styles: Styles): string {
  const { value, format } = cell instanceof FormattedValue ? cell : { value: cell, format: 0 };
  if (typeof value === "boolean") return `<c r="${reference}" t="b"><v>${Number(value)}</v></c>`;
  if (typeof value === "number" && Number.isFinite(value)) {
    if (!styles.has(format)) styles.set(format, styles.size);
    return `<c r="${reference}" s="${styles.get(format)}"><v>${value}</v></c>`;
  }
  const text = cellText(value);
  return (
    text && `<c r="${reference}" t="inlineStr"><is><t xml:space="preserve">${textXml(text)}</t></is></c>`
  );
}

function textXml(text: string): string {
  const fitting =
    text.length > MAX_CELL_CHARACTERS
      ? text.slice(0, MAX_CELL_CHARACTERS - CUT_MARK.length) + CUT_MARK
      : text;
  return escapeXml(fitting).replace(
    NEEDS_ESCAPE,
    (character) => `_x${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}_`,
  );
}

/** The letters of a column index, from 0: 27 gives `AB`. */
function columnLetters(index: number): string {
  return (
    (index < 26 ? "" : columnLetters(Math.floor(index / 26) - 1)) + String.fromCharCode(65 + (index % 26))
  );
}
