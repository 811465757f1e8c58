import { createWriteStream } from "node:fs";
import { stat } from "node:fs/promises";
import { pipeline } from "node:stream/promises";
import { listNames, messageOf, SheetError } from "./error.ts";
import { formatOf } from "./formats.ts";
import { checkBytes, LIMITS } from "./limits.ts";
import { hasRows } from "./table.ts";
import type { TextFile } from "./text-file.ts";
import type { Format, Layout, OutputRows, ReadOptions, Sheet, Written } from "./types.ts";

/** Reads a file's columns and layout, and throws if it has no rows. Errors in later rows are thrown by `rows()`. */
export async function openSheet(path: string, options: ReadOptions = {}): Promise<Sheet> {
  const format = formatOf(options.name ?? path);
  checkBytes(`The ${format} file`, await fileSize(path), LIMITS.fileBytes[format]);
  const sheet = await openAs(format, path, options);
  if (await hasRows(sheet)) return sheet;
  const { columns, layout, reading } = sheet;
  throw new SheetError(
    `${layout.format === "xlsx" ? `The sheet ${listNames([layout.sheet])}` : "The file"} has no rows` +
      (columns.length > 0 && reading.headerRow !== 0 && format !== "text"
        ? ` below its header (${listNames(columns)}).`
        : "."),
    format === "xlsx" ? "Add some, or pass another `sheet`." : "Add at least one.",
  );
}

/** Streams rows into a file laid out like the input. It replaces whatever is at `path`. */
export async function writeSheet(
  path: string,
  layout: Layout,
  columns: readonly string[],
  rows: OutputRows,
): Promise<Written> {
  const written = { escapedCells: 0 };
  await pipeline(await encodeSheet(layout, columns, rows, written), createWriteStream(path));
  return written;
}

async function fileSize(path: string): Promise<number> {
  const remedy = "Check the path.";
  const stats = await stat(path).catch((cause: unknown) => {
    throw new SheetError(`The file cannot be read: ${messageOf(cause)}.`, remedy, { cause });
  });
  if (!stats.isFile()) throw new SheetError(`${path} is not a regular file.`, remedy);
  return stats.size;
}

async function openAs(format: Format, path: string, options: ReadOptions): Promise<Sheet> {
  if (format === "xlsx") return (await import("./xlsx/read.ts")).openXlsx(path, options);
  const file = await (await import("./text-file.ts")).openTextFile(path, options.encoding);
  const sheet = await openText(format, file, options);
  return { ...sheet, reading: { ...sheet.reading, isEncodingGuessed: file.isEncodingGuessed } };
}

async function openText(
  format: Exclude<Format, "xlsx">,
  file: TextFile,
  options: ReadOptions,
): Promise<Sheet> {
  switch (format) {
    case "csv":
    case "tsv":
      return (await import("./delimited/read.ts")).openDelimited(file, format, options);
    case "json":
    case "jsonl":
      return (await import("./json/read.ts")).openJson(file, format, options);
    case "text":
      return (await import("./text/read.ts")).openPlainText(file, options);
  }
}

/** The bytes of a file with this layout. `written` counts what had to be changed. */
export async function encodeSheet(
  layout: Layout,
  columns: readonly string[],
  rows: OutputRows,
  written: Written = { escapedCells: 0 },
): Promise<AsyncIterable<string | Buffer>> {
  switch (layout.format) {
    case "xlsx":
      return (await import("./xlsx/write.ts")).encodeXlsx(layout, columns, rows);
    case "json":
    case "jsonl":
      return (await import("./json/write.ts")).encodeJson(layout.isArray, columns, rows);
    default: {
      const delimiter = layout.format === "text" ? "," : layout.delimiter;
      return (await import("./delimited/write.ts")).encodeDelimited(delimiter, columns, rows, written);
    }
  }
}
