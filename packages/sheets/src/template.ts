import { type Cell, cellText, isBlank } from "./cell.ts";
import { nameKey } from "./columns.ts";
import { listNames, SheetError } from "./error.ts";

/** Renders one row's prompt. */
export type Template = (cells: readonly Cell[]) => string;

const PLACEHOLDER = /\{\{([^{}]*)\}\}/;

/** The position of a column, whatever its case, spaces and underscores. Refuses an unknown name. */
export function findColumn(name: string, columns: readonly string[]): number {
  const exact = columns.indexOf(name.trim());
  if (exact >= 0) return exact;
  const key = nameKey(name);
  const [match, ...others] = columns.filter((column) => nameKey(column) === key);
  if (match === undefined) {
    throw new SheetError(
      `There is no column ${listNames([name.trim()])}.`,
      `Use one of the file's columns: ${listNames(columns)}.`,
    );
  }
  if (others.length > 0) {
    throw new SheetError(
      `${listNames([name.trim()])} could mean any of the columns ${listNames([match, ...others])}.`,
      "Spell it exactly.",
    );
  }
  return columns.indexOf(match);
}

/**
 * Compiles text with `{{column}}` placeholders. Without a template, the prompt is the only column,
 * or else the `prompt` column, or else the whole row as labelled lines.
 */
export function compileTemplate(template: string | undefined, columns: readonly string[]): Template {
  if (!template?.trim()) return defaultTemplate(columns);
  const parts = parseTemplate(template, columns);
  if (parts.length === 1) {
    throw new SheetError(
      "The prompt has no {{column}} placeholder, so every row would send the same request.",
      `Put one of the file's columns in double braces: ${listNames(columns)}.`,
    );
  }
  return (cells) => parts.map((part) => (typeof part === "string" ? part : promptText(cells[part]))).join("");
}

/** Splits a template into its literal text and, for each placeholder, the index of its column. */
export function parseTemplate(template: string, columns: readonly string[]): (string | number)[] {
  // Splitting on a capturing pattern leaves the placeholders at the odd positions.
  return template.split(PLACEHOLDER).map((part, at) => (at % 2 ? findColumn(part, columns) : part));
}

function defaultTemplate(columns: readonly string[]): Template {
  const only = columns.length === 1 ? 0 : columns.findIndex((column) => nameKey(column) === "prompt");
  if (only >= 0) return (cells) => promptText(cells[only]);
  return (cells) =>
    columns
      .flatMap((column, at) => (isBlank(cells[at]) ? [] : `${column}: ${promptText(cells[at])}`))
      .join("\n");
}

function promptText(cell: Cell): string {
  return cellText(cell).trim();
}
