import { copyFile, readFile } from "node:fs/promises";
import { basename } from "node:path";
import { type Finishing, type RowResult, TABLE_ROLE } from "@longhaul/contracts";
import { type Cell, type Layout, nameAddedColumns, outputExtension, writeSheet } from "@longhaul/sheets";
import { noticesOn } from "../rows/layouts.ts";
import { type InputRow, inputRow, type MediaPlan } from "./plan.ts";
import { billedUsd } from "./results.ts";

const ADDED = ["files", "state", "cost", "error"];
const CSV: Layout = { format: "csv", encoding: "utf-8", delimiter: "," };

/**
 * Writes the input's columns with each result beside them. A row with several results gets a line for each.
 * Returns notices about the file.
 */
export async function saveTable(
  { input }: MediaPlan,
  results: readonly RowResult[],
  context: Finishing,
): Promise<string[]> {
  const { columns = ["prompt"], layout = CSV } = input ?? {};
  const rows: InputRow[] = input
    ? await readInput(input, context)
    : results.map(({ label, number }) => ({ cells: [label], numbers: [number] }));
  const byNumber = new Map(results.map((result) => [result.number, resultCells(result)]));
  const lines = rows.flatMap(({ cells, numbers, skipped }) =>
    (numbers.length > 0 ? numbers : [0]).map((number) => [
      ...cells,
      ...(byNumber.get(number) ?? [null, "skipped", 0, skipped]),
    ]),
  );
  let notices: string[] = [];
  await context.save({
    role: TABLE_ROLE,
    ...(context.group.ownFolder ? { name: "results" } : { suffix: ".results" }),
    extension: outputExtension(layout).slice(1),
    async write(path) {
      const header = [...columns, ...nameAddedColumns(columns, ADDED)];
      notices = noticesOn(await writeSheet(path, layout, header, lines));
    },
  });
  return notices;
}

/**
 * A snapshot is swept a week after its group's end, and a retry may come later, so the group keeps a copy.
 */
async function readInput(
  { rows }: NonNullable<MediaPlan["input"]>,
  { keep, group, inputs }: Finishing,
): Promise<InputRow[]> {
  const path = await keep(group, "input", async (to) => copyFile(await inputs.localPath(rows), to));
  return inputRow.array().parse(JSON.parse(await readFile(path, "utf8")));
}

/** Files are named relative to the table, so the folder can be moved, and the next tool still finds them. */
function resultCells(result: RowResult): Cell[] {
  const { files, state, error, deletedFiles } = result;
  const names = files.map(({ path }) => basename(path));
  const deleted = deletedFiles > 0 ? "Its file has been deleted" : null;
  return [
    names.length > 1 ? JSON.stringify(names) : (names[0] ?? null),
    state,
    billedUsd(result) ?? null,
    error ?? deleted,
  ];
}
