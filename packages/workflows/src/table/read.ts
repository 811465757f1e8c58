import { parse } from "node:path";
import { explain, LonghaulError, merged, type Snapshot, type UserFiles } from "@longhaul/contracts";
import { cellText, findColumn, LIMITS, nameKey, openSheet, refuseUncalculated } from "@longhaul/sheets";
import { uniq } from "es-toolkit";
import { fileNames } from "../media/file-names.ts";
import { ReadingNotices } from "../rows/reading.ts";
import { asideOf, nothingToSend, Skips } from "../rows/skips.ts";
import { beside } from "../rows/source.ts";
import type { TableData, TablePlan, TableRow } from "./plan.ts";
import { type StepSpec, TABLE_LIMITS, type TableSpec } from "./spec.ts";
import { columnsWanted } from "./steps.ts";

const SPELLING = { headerRow: "headerRow", includeHidden: "includeHidden" };

export interface Based {
  /** Where relative paths start if the rows come from no file. Default: the output folder. */
  baseDir?: string;
}

export interface ReadTable extends Pick<TablePlan, "source" | "reading">, Omit<TableData, "files"> {
  /** The rows came from a file, and not from the call or a folder. */
  isFile: boolean;
  /** Resolves a path that a cell or a step gives. */
  locate(path: string): string;
  skipped: number;
  notices: string[];
}

/** Reads the rows to be run, and of their columns those that the steps use. */
export async function readRows(spec: TableSpec & Based, files: UserFiles): Promise<ReadTable> {
  const { steps, inputFile = "", limit = Infinity, sheet: sheetName, encoding, headerRow } = spec;
  const { source, isFile } = await keepSource(spec, files);
  const base = isFile ? inputFile : spec.baseDir && `${spec.baseDir}/`;
  const keyName = spec.key?.replace(/^\s*\{\{|\}\}\s*$/g, "");
  const used = columnsWanted(steps);
  const wanted = keyName ? [...used, keyName] : used;
  const reading = isFile ? { sheet: sheetName, encoding, headerRow, wanted } : { wanted };
  const sheet = await openSheet(await files.inputs.localPath(source), { ...reading, name: source.name });

  checkNames(steps, sheet.columns);
  const positions = uniq(steps.flatMap((step) => positionsFor(step, steps, sheet.columns)));
  const keyColumn = keyName ? findColumn(keyName, sheet.columns) : -1;
  const most = Math.min(TABLE_LIMITS.rows, Math.floor(TABLE_LIMITS.cells / steps.length));

  const rows: Omit<TableRow, "fileName">[] = [];
  const [skips, notices] = [new Skips(), new ReadingNotices(sheet)];
  let number = 0;
  for await (const row of sheet.rows()) {
    number += 1;
    const cells = positions.map((at) => cellText(row.cells[at]).trim());
    const skip = asideOf(row, spec.includeHidden) ?? (cells.length > 0 && !cells.some(Boolean) && "empty");
    if (skip) {
      skips.note(skip, row);
      continue;
    }
    refuseUncalculated(row, positions, sheet.columns);
    notices.note(row);
    rows.push({ number, line: row.number, key: cellText(row.cells[keyColumn]).trim() || undefined, cells });
    if (rows.length > most) throw tooLarge(most, steps.length);
    if (rows.length === limit) break;
  }
  const skipped = skips.notices(SPELLING.includeHidden);
  if (rows.length === 0) throw nothingToSend(skipped);

  const names = fileNames(
    rows.map(({ key, cells, line }) => ({ key, label: cells.join(" "), sourceRow: line })),
  );
  return {
    source,
    reading,
    isFile,
    locate: (path) => (base ? beside(base, path) : path),
    columns: positions.map((at) => sheet.columns[at] ?? ""),
    rows: rows.map((row, at) => merged(row, { fileName: names[at] ?? "" })),
    skipped: skips.total,
    notices: [...(isFile ? notices.notices([], SPELLING) : []), ...skipped],
  };
}

/** Rows that were typed, and a folder's, become a JSON file, so that every table is read and copied alike. */
async function keepSource(
  { inputFile, rows }: TableSpec,
  files: UserFiles,
): Promise<{ source: Snapshot; isFile: boolean }> {
  if (!inputFile === !rows) throw new LonghaulError("Give either inputFile or rows");
  const listed = inputFile
    ? (await files.list(inputFile))?.map((file) => ({ file, name: parse(file).name }))
    : rows;
  if (listed)
    return { source: await files.inputs.keep("rows.json", [JSON.stringify(listed)]), isFile: false };
  return { source: await files.snapshot(inputFile ?? "", { maxBytes: LIMITS.fileBytes.xlsx }), isFile: true };
}

function positionsFor(step: StepSpec, steps: readonly StepSpec[], columns: readonly string[]): number[] {
  try {
    return columnsWanted([step], steps).map((name) => findColumn(name, columns));
  } catch (error) {
    const others = steps.filter((each) => each !== step).map(({ name }) => name);
    const orStep = others.length > 0 ? ` Or name a step: ${others.join(", ")}.` : "";
    throw new LonghaulError(`Step ${step.name}: ${explain(error)}${orStep}`, { cause: error });
  }
}

function checkNames(steps: TableSpec["steps"], columns: readonly string[]): void {
  const taken = new Map(columns.map((name) => [nameKey(name), "a column of the table"]));
  taken.set("previous", "the row above");
  for (const { name } of steps) {
    const owner = taken.get(nameKey(name));
    if (owner)
      throw new LonghaulError(`The step ${name} has the name of ${owner}`, { remedy: "Give it another" });
    taken.set(nameKey(name), "another step");
  }
}

function tooLarge(most: number, steps: number): LonghaulError {
  const { rows, cells } = TABLE_LIMITS;
  return new LonghaulError(
    `A table has at most ${rows} rows and ${cells} cells, which with ${steps === 1 ? "one step" : `${steps} steps`} is ${most} rows`,
    { remedy: "Split it, or set limit" },
  );
}
