// The results table: the user's own table, with a column for each step or field, and each row's state.

import { relative } from "node:path";
import { type Finishing, PAGE_ROLE, TABLE_ROLE } from "@longhaul/contracts";
import {
  nameAddedColumns,
  openSheet,
  outputExtension,
  type Row,
  type Cell as Value,
  writeSheet,
} from "@longhaul/sheets";
import { savePage } from "../page/save.ts";
import { stateOfRow, usdOfRow } from "../page/summary.ts";
import { LAYOUTS, typedForWorkbook } from "../rows/layouts.ts";
import { ownPart } from "../rows/reading.ts";
import type { LoadedTable } from "./load.ts";
import { keptCopy } from "./plan.ts";
import { fieldOf } from "./quoter.ts";
import { type CellResult, cellResults } from "./results.ts";
import { answerFields, type Step } from "./steps.ts";

/** Also writes the table's page, unless all its steps make text. */
export async function saveResults(
  { plan, table }: LoadedTable,
  results: ReadonlyMap<number, CellResult>,
  context: Finishing,
): Promise<void> {
  const { group, save } = context;
  const { steps, data } = table;
  const { source, reading, extension } = plan;
  const sheet = await openSheet(await keptCopy(source, "source", group.id, context), {
    ...reading,
    name: source.name,
  });
  const own = ownPart(sheet.columns, sheet);
  const added = nameAddedColumns(own, [...steps.flatMap(columnsOf), "state", "cost", "error"]);
  const folder = group.destinations.at(-1)?.folder ?? "";
  const indexes = new Map(data.rows.map(({ line }, at) => [line, at]));
  const cellsOf = ({ number }: Row): Value[] | undefined => {
    const at = indexes.get(number);
    if (at === undefined) return undefined;
    const row = steps.map(({ index }) => results.get(at * steps.length + index));
    const values = steps.flatMap((step) => valuesOf(step, row[step.index], folder));
    return [...values, ...summaryOf(row.filter((each) => each !== undefined))];
  };

  const layout =
    extension === outputExtension(sheet.layout) ? sheet.layout : (LAYOUTS[extension] ?? sheet.layout);
  const lacksTypes = layout.format === "xlsx" && ["csv", "tsv", "text"].includes(sheet.layout.format);
  async function* additions(): AsyncGenerator<Row> {
    for await (const row of sheet.rows()) {
      const cells = cellsOf(row);
      if (cells) yield { number: row.number, cells };
    }
  }
  async function* wholeRows(): AsyncGenerator<Value[]> {
    for await (const row of sheet.rows()) {
      const cells = ownPart(row.cells, sheet);
      yield [...(lacksTypes ? cells.map(typedForWorkbook) : cells), ...(cellsOf(row) ?? [])];
    }
  }
  await save({
    role: TABLE_ROLE,
    name: group.ownFolder ? "results" : undefined,
    extension: extension.slice(1),
    write: (path) =>
      sheet.saveCopy && layout.format === "xlsx"
        ? sheet.saveCopy(path, added, additions())
        : writeSheet(path, layout, [...own, ...added], wholeRows()),
  });
  if (steps.every(({ makes }) => makes === "text")) return;
  const resultsIn = (members: Finishing["members"]): CellResult[] => [
    ...cellResults(group, members).values(),
  ];
  await savePage({ results: [...results.values()], resultsIn, role: PAGE_ROLE }, context);
}

function columnsOf(step: Step): string[] {
  const fields = answerFields(step);
  return fields.length > 0 ? fields.map((field) => `${step.name}.${field}`) : [step.name];
}

/** Files are named relative to the table, so the folder can be moved, and the next tool still finds them. */
function valuesOf(step: Step, result: CellResult | undefined, folder: string): Value[] {
  const { answer } = result?.facts ?? {};
  const fields = answerFields(step);
  if (fields.length > 0)
    return fields.map((field) => (answer === undefined ? null : (fieldOf(answer, field) ?? null)));
  const paths = (result?.files ?? []).map(({ path }) => relative(folder, path).replaceAll("\\", "/"));
  return [answer ?? (paths.length > 1 ? JSON.stringify(paths) : (paths[0] ?? null))];
}

function summaryOf(row: readonly CellResult[]): Value[] {
  const failed = row.filter(({ error }) => error);
  const causes = failed.some(({ blocked }) => !blocked) ? failed.filter(({ blocked }) => !blocked) : failed;
  const reasons = causes.map(({ step, error }) => `${step}: ${error}`).join(" ");
  return [stateOfRow(row) ?? "skipped", usdOfRow(row) ?? null, reasons || null];
}
