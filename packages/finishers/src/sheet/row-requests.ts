import { explain, type Inputs, LonghaulError } from "@longhaul/contracts";
import {
  type EmbedRequest,
  type Fields,
  type GenerateRequest,
  isFields,
  isRequestField,
  toEmbedRequest,
  toGenerateRequest,
  withTask,
} from "@longhaul/providers/gemini";
import {
  type Cell,
  cellText,
  compileTemplate,
  findColumn,
  openSheet,
  type Row,
  type Sheet,
} from "@longhaul/sheets";
import type { EmbeddingTask, SheetPlan } from "./plan.ts";

export type Request = GenerateRequest & EmbedRequest;

/** A sheet, and how each of its rows becomes a request. */
export interface RowRequests {
  sheet: Sheet;
  /** `index` counts the sheet's rows from 0. */
  keyOf(row: Row, index: number): string;
  /** Nothing for a row whose prompt is empty. */
  requestOf(row: Row): Request | undefined;
}

const EMBEDDING_FIELD = /^(content|task_?type|output_?dimensionality)$/i;

export async function openRowRequests(plan: SheetPlan, inputs: Inputs): Promise<RowRequests> {
  const { input, template, task } = plan;
  const sheet = await openSheet(await inputs.localPath(input), { ...plan, name: input.name });
  const prefix = task.kind === "text" ? "request" : "embedding";
  const numbered = (_row: Row, index: number): string => `${prefix}-${index + 1}`;
  const namesText = template?.trim() || (task.kind === "embedding" && task.column);
  if (namesText || !(plan.holdsRequests ?? (await startsWithRequest(sheet))))
    return { sheet, keyOf: numbered, requestOf: fromPrompts(plan, sheet) };

  const keyOf = (row: Row, index: number): string => {
    const cell = (name: string): Cell => row.cells[sheet.columns.indexOf(name)];
    const metadata = cell("metadata");
    return (
      cellText(cell("key") ?? (isFields(metadata) ? ((metadata as Fields).key as Cell) : undefined)) ||
      numbered(row, index)
    );
  };
  return { sheet, keyOf, requestOf: (row) => fromReadyRequest(row, plan, sheet) };
}

/** Whether the rows are Gemini requests already, as in a batch's input file. */
async function startsWithRequest({ layout, columns, rows }: Sheet): Promise<boolean> {
  if (layout.format !== "json" && layout.format !== "jsonl") return false;
  for await (const { cells } of rows()) {
    const [request, contents, content] = ["request", "contents", "content"].map(
      (name) => cells[columns.indexOf(name)],
    );
    const has = (cell: Cell, ...names: string[]): boolean =>
      isFields(cell) && names.some((name) => name in cell);
    return (
      has(request, "contents", "content") ||
      has(content, "parts") ||
      [contents].flat().some((turn) => has(turn as Cell, "parts"))
    );
  }
  return false;
}

function fromPrompts({ template, task }: SheetPlan, { columns }: Sheet): RowRequests["requestOf"] {
  const column = task.kind === "embedding" && !template ? columnToEmbed(task, columns) : -1;
  const render =
    column >= 0
      ? (cells: readonly Cell[]): string => cellText(cells[column]).trim()
      : compileTemplate(template, columns);
  return ({ cells }) => {
    const parts = [{ text: render(cells) }];
    if (!parts[0]?.text.trim()) return undefined;
    return task.kind === "text"
      ? { contents: [{ role: "user", parts }], ...task.settings }
      : withTask({ content: { parts }, ...task.settings }, task.taskInText);
  };
}

function columnToEmbed({ column }: EmbeddingTask, columns: readonly string[]): number {
  return column ? findColumn(column, columns) : columns.findIndex((name) => /^(text|content)$/i.test(name));
}

function fromReadyRequest({ number, cells }: Row, { task }: SheetPlan, { columns }: Sheet): Request {
  const isWanted = (name: string): boolean =>
    task.kind === "text" ? isRequestField(name) : EMBEDDING_FIELD.test(name);
  const plain = (cell: Cell): unknown =>
    typeof cell === "object" && cell ? JSON.parse(cellText(cell)) : cell;
  const beside = Object.fromEntries(
    columns.flatMap((name, at) => (isWanted(name) ? [[name, plain(cells[at])]] : [])),
  );
  const inner = plain(cells[columns.indexOf("request")]);
  const own = [beside, isFields(inner) ? inner : {}];
  try {
    // Vectors are comparable only under the same settings, so there the batch's win over a row's own.
    const request: Request =
      task.kind === "text"
        ? toGenerateRequest([task.settings, ...own])
        : toEmbedRequest([...own, task.settings]);
    const needed = task.kind === "text" ? "contents" : "content";
    if (!request[needed]) throw new LonghaulError(`The request has no "${needed}"`);
    return task.kind === "text" ? request : withTask(request, task.taskInText);
  } catch (error) {
    throw new LonghaulError(`Row ${number}: ${explain(error)}`, { cause: error });
  }
}

/** The words that a request puts to the model in its last turn. */
export function promptOf({ contents, content }: Request): string {
  return (contents?.at(-1) ?? content)?.parts.flatMap(({ text }) => text ?? []).join("\n") ?? "";
}
