import { dirname, extname, parse } from "node:path";
import { LonghaulError, type Snapshot, type Submission, type Terms } from "@longhaul/contracts";
import { type Desk, fingerprint } from "@longhaul/job-engine";
import { type InputFiles, type OpenModel, openModel } from "@longhaul/providers/models";
import { formatOf, outputExtension } from "@longhaul/sheets";
import { uniq } from "es-toolkit";
import { LAYOUTS } from "../rows/layouts.ts";
import { STANDING } from "../rows/reuse.ts";
import { forecast } from "./forecast.ts";
import { checkLocalStep, isJoin, isLocal, LOCAL } from "./local-models.ts";
import type { StoredStep, TablePlan } from "./plan.ts";
import { Quoter } from "./quoter.ts";
import { type Based, type ReadTable, readRows } from "./read.ts";
import { paidSteps, planRound } from "./round.ts";
import { type StepSpec, TABLE_LIMITS, type TableSpec } from "./spec.ts";
import { stepError } from "./steps.ts";
import { Table } from "./table.ts";
import { tableWorkflow } from "./workflow.ts";

const DEPENDS =
  "A step that uses another's answer is priced with a stand-in for it, so its real cost may differ.";

export type TableOrder = TableSpec & Based & Pick<Terms, "project" | "take" | "maxCostUsd" | "dryRun">;

/** Checks and prices every cell, and admits them all as one group. */
export async function orderTable(order: TableOrder, desk: Desk): Promise<Submission> {
  const { take = 1, maxCostUsd, dryRun, reuse = true, outputFile, inputFile } = order;
  const { workspace } = desk;
  const { steps, models } = await openSteps(order.steps, desk);
  const read = await readRows(order, desk.files);
  const { source, reading, columns, rows } = read;
  const extension = extensionOf(outputFile, read);
  const table = new Table(steps, { columns, rows, files: [] });
  if (table.cells.size === 0) throw new LonghaulError("Every step's input is blank in every row");

  const named = new Map<string, Snapshot>();
  const claimsAfter = reuse ? 0 : await workspace.latestClaim();
  const { cells, notices } = await forecast(
    [...table.cells.values()].map((cell) => ({ cell, buysUpTo: STANDING.free })),
    {
      plan: { take, claimsAfter },
      quoter: new Quoter(table, workspace, models),
      workspace,
      files: recording(named, read, desk),
    },
  );
  const data = await workspace.inputs.keep("rows", [JSON.stringify({ columns, rows, files: [...named] })]);
  const plan: TablePlan = { steps, data, source, reading, extension, take, claimsAfter };
  const round = planRound(cells, { table, limitUsd: await desk.limitFor(maxCostUsd) });
  const usesAnswers = paidSteps(table).some(({ needs }) => needs.some((at) => steps[at]?.makes === "text"));
  const addresses = uniq(cells.map(({ route }) => route.baseUrl));

  return desk.place(async () => ({
    ...round,
    rows: { ...round.rows, skipped: skippedCells(table, read) },
    notices: [...read.notices, ...(round.notices ?? []), ...(usesAnswers ? [DEPENDS] : []), ...notices],
    fingerprint: fingerprint([tableWorkflow.name, steps, data, source, extension, addresses, reuse]),
    group: {
      label: inputFile ? parse(inputFile.replace(/[\\/]?[^\\/]*\*.*/, "")).name || "table" : "table",
      model: uniq(steps.map(({ model }) => model)).join(" + "),
      finisher: tableWorkflow,
      plan,
      ownFolder: !outputFile,
      isLive: true,
    },
    ...(outputFile && { folder: dirname(outputFile), fileName: parse(outputFile).name }),
    project: order.project,
    take,
    maxCostUsd,
    dryRun,
  }));
}

function skippedCells({ steps, cells, data }: Table, { skipped }: ReadTable): number {
  const joins = steps.filter(isJoin).length;
  return (data.rows.length + skipped) * (steps.length - joins) + joins - cells.size;
}

async function openSteps(
  specs: readonly StepSpec[],
  desk: Desk,
): Promise<{ steps: StoredStep[]; models: Map<number, OpenModel> }> {
  const models = new Map<number, OpenModel>();
  const open = async (spec: StepSpec, index: number): Promise<StoredStep> => {
    const { name, model, input } = spec;
    const opened = isLocal(spec) ? undefined : await openModel(spec, desk);
    if (opened) models.set(index, opened);
    const makes = opened?.kind ?? checkLocalStep(spec);
    if (spec.mode === "batch" && makes !== "text")
      throw new LonghaulError("Only a text step has a batch mode", { remedy: "Leave mode out" });
    if (!opened) await (await import("../local/index.ts")).checkFfmpeg();
    const [provider, mode] = [opened?.service.name ?? LOCAL, spec.mode === "batch" ? spec.mode : undefined];
    return { name, provider, model, mode, input, makes, hasSchema: opened?.schema !== undefined };
  };
  const steps = specs.map((spec, index) =>
    open(spec, index).catch((error: unknown) => Promise.reject(stepError(spec, error))),
  );
  return { steps: await Promise.all(steps), models };
}

/** Reads the user's files, and notes each one in `named`, from which the runner will take it. */
function recording(named: Map<string, Snapshot>, { locate }: ReadTable, { files }: Desk): InputFiles {
  return {
    isRemote: files.isRemote,
    async snapshot(source, options) {
      if (!named.has(source) && named.size === TABLE_LIMITS.files)
        throw new LonghaulError(`A table names at most ${TABLE_LIMITS.files} files`, {
          remedy: "Split it, or set limit",
        });
      const file = named.get(source) ?? (await files.snapshot(locate(source), options));
      named.set(source, file);
      return file;
    },
  };
}

function extensionOf(outputFile: string | undefined, { source, isFile }: ReadTable): string {
  const format = isFile ? formatOf(source.name) : "csv";
  const usual = format === "xlsx" ? extname(source.name).toLowerCase() : outputExtension({ format });
  // A workbook with macros cannot be copied as one without.
  const allowed = uniq([usual, ...Object.keys(LAYOUTS)]).filter(
    (each) => each !== ".xlsx" || usual !== ".xlsm",
  );
  const asked = extname(outputFile ?? "").toLowerCase() || usual;
  if (allowed.includes(asked)) return asked;
  throw new LonghaulError(`The results table cannot be a ${asked} file`, {
    remedy: `End outputFile in one of ${allowed.join(", ")}`,
  });
}
