import { explain, type Inputs, LonghaulError } from "@longhaul/contracts";
import { fingerprint } from "@longhaul/job-engine";
import { type EmbeddingTask, type RowRequest, type TextCodec, textCodec } from "@longhaul/providers/gemini";
import {
  type Cell,
  cellText,
  compileTemplate,
  findColumn,
  openSheet,
  type Row,
  type Sheet,
} from "@longhaul/sheets";
import type { SheetPlan } from "./plan.ts";

/** A sheet, and how each of its rows becomes a request. */
export interface RowRequests {
  sheet: Sheet;
  codec: TextCodec;
  /** The key by which a batch's results are matched. `index` counts the sheet's rows from 0. */
  keyOf(row: Row, index: number): string;
  /** Nothing for a row whose prompt is empty. `identity` is what sets it apart from other rows of the same task. */
  requestOf(row: Row): { request: RowRequest; identity: string } | undefined;
}

export async function openRowRequests(plan: SheetPlan, inputs: Inputs): Promise<RowRequests> {
  const { input, template, task } = plan;
  const sheet = await openSheet(await inputs.localPath(input), { ...plan, name: input.name });
  const codec = textCodec(task);
  const prefix = task.kind === "text" ? "request" : "embedding";
  const numbered = (_row: Row, index: number): string => `${prefix}-${index + 1}`;
  const namesText = template?.trim() || (task.kind === "embedding" && task.column);
  if (namesText || !(plan.holdsRequests ?? (await startsWithRequest(sheet, codec))))
    return { sheet, codec, keyOf: numbered, requestOf: fromPrompts(plan, sheet, codec) };

  const { columns } = sheet;
  return {
    sheet,
    codec,
    keyOf: (row, index) =>
      cellText(codec.ownKey((name) => row.cells[columns.indexOf(name)]) as Cell) || numbered(row, index),
    requestOf({ number, cells }) {
      try {
        const request = codec.fromRequest((name) => plain(cells[columns.indexOf(name)]), columns);
        return { request, identity: `request ${fingerprint(request)}` };
      } catch (error) {
        throw new LonghaulError(`Row ${number}: ${explain(error)}`, { cause: error });
      }
    },
  };
}

/** The number of a row whose key was made here. */
export function numberInKey(key: string): number {
  return Number(key.slice(key.lastIndexOf("-") + 1));
}

async function startsWithRequest({ layout, columns, rows }: Sheet, codec: TextCodec): Promise<boolean> {
  if (layout.format !== "json" && layout.format !== "jsonl") return false;
  for await (const { cells } of rows()) return codec.isRequest((name) => cells[columns.indexOf(name)]);
  return false;
}

function fromPrompts(
  { template, task }: SheetPlan,
  { columns }: Sheet,
  codec: TextCodec,
): RowRequests["requestOf"] {
  const column = task.kind === "embedding" && !template ? columnToEmbed(task, columns) : -1;
  const render =
    column >= 0
      ? (cells: readonly Cell[]): string => cellText(cells[column]).trim()
      : compileTemplate(template, columns);
  return ({ cells }) => {
    const prompt = render(cells);
    return prompt.trim() ? { request: codec.fromPrompt(prompt), identity: `prompt ${prompt}` } : undefined;
  };
}

function columnToEmbed({ column }: EmbeddingTask, columns: readonly string[]): number {
  return column ? findColumn(column, columns) : columns.findIndex((name) => /^(text|content)$/i.test(name));
}

/** Without the reader's wrappers around exact numbers. */
function plain(cell: Cell): unknown {
  return typeof cell === "object" && cell ? JSON.parse(cellText(cell)) : cell;
}
