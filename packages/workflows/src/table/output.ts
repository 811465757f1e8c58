// The results table: the user's own table, with a column for each step or field, and each row's state.

import { relative } from "node:path";
import { PAGE_ROLE, type Saving, TABLE_ROLE } from "@longhaul/contracts";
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
import { LAYOUTS, noticesOn, typedForWorkbook } from "../rows/layouts.ts";
import { ownPart } from "../rows/reading.ts";
import type { LoadedTable } from "./load.ts";
import { type Cells, partsOf } from "./parts.ts";
import { keptCopy } from "./plan.ts";
import { fieldOf } from "./quoter.ts";
import type { CellResult } from "./results.ts";
import { answerFields, type Step } from "./steps.ts";

/** Also writes the table's page, unless all its steps make text. Returns notices about the table. */
export async function saveResults(
  { plan, table }: LoadedTable,
  late: ReadonlySet<number>,
  context: Saving,
): Promise<string[]> {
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
  const numbers = new Map(data.rows.map(({ line, number }) => [line, number]));
  const cellsIn = rowReader(partsOf(context, late));
  const cellsOf = async ({ number: line }: Row): Promise<Value[] | undefined> => {
    const number = numbers.get(line);
    if (number === undefined) return undefined;
    const row = await cellsIn(number);
    const values = steps.flatMap((step) =>
      valuesOf(
        step,
        row.find(({ facts }) => facts.terms.step === step.index),
        folder,
      ),
    );
    return [...values, ...summaryOf(row)];
  };

  const layout =
    extension === outputExtension(sheet.layout) ? sheet.layout : (LAYOUTS[extension] ?? sheet.layout);
  const lacksTypes = layout.format === "xlsx" && ["csv", "tsv", "text"].includes(sheet.layout.format);
  async function* additions(): AsyncGenerator<Row> {
    for await (const row of sheet.rows()) {
      const cells = await cellsOf(row);
      if (cells) yield { number: row.number, cells };
    }
  }
  async function* wholeRows(): AsyncGenerator<Value[]> {
    for await (const row of sheet.rows()) {
      const cells = ownPart(row.cells, sheet);
      yield [...(lacksTypes ? cells.map(typedForWorkbook) : cells), ...((await cellsOf(row)) ?? [])];
    }
  }
  let notices: string[] = [];
  await save({
    role: TABLE_ROLE,
    name: group.ownFolder ? "results" : undefined,
    extension: extension.slice(1),
    async write(path) {
      if (sheet.saveCopy && layout.format === "xlsx") await sheet.saveCopy(path, added, additions());
      else notices = noticesOn(await writeSheet(path, layout, [...own, ...added], wholeRows()));
    },
  });
  if (steps.some(({ makes }) => makes !== "text"))
    await savePage({ parts: partsOf(context, late), role: PAGE_ROLE }, context);
  return notices;
}

/** Gives the cells of each row that it is asked for, by rising number. */
function rowReader(parts: ReturnType<typeof partsOf>): (number: number) => Promise<Cells> {
  let part: Cells | undefined = [];
  return async (number) => {
    while (part && (part.at(-1)?.number ?? 0) < number) {
      const next = await parts.next();
      part = next.done ? undefined : next.value.results;
    }
    return (part ?? []).filter((cell) => cell.number === number);
  };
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
  const flags = row.flatMap(({ step, job }) =>
    job.facts.flagged ? `${step}: ${job.notices.join(" ")}` : [],
  );
  const reasons = [...causes.map(({ step, error }) => `${step}: ${error}`), ...flags].join(" ");
  return [stateOfRow(row) ?? "skipped", usdOfRow(row) ?? null, reasons || null];
}
