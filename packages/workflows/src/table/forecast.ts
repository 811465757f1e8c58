// Says what each cell will cost before anything runs. It follows results that earlier orders hold for as far as
// they go, and prices the cells beyond them with stand-ins. The runner makes the real requests later.

import {
  explain,
  isFinal,
  type JobReport,
  merged,
  type Quote,
  type Route,
  type Workspace,
} from "@longhaul/contracts";
import type { InputFiles } from "@longhaul/providers/models";
import { chunk } from "es-toolkit";
import { columnsIn } from "../rows/bind.ts";
import { rowError } from "../rows/read.ts";
import { STANDING, type Standing } from "../rows/reuse.ts";
import { holdersOf, inputFrom } from "./holders.ts";
import { isJoin } from "./local-models.ts";
import type { TablePlan } from "./plan.ts";
import { claimOf, type Input, type QuotedCell, type Quoter } from "./quoter.ts";
import { FILE_KINDS, type FileKind, standIns } from "./stand-ins.ts";
import { stepError } from "./steps.ts";
import type { Cell, Table } from "./table.ts";

const CELLS_IN_A_LOOKUP = 500;
/** Following an earlier result means reading its file, and a call has to answer in time. */
const LOOKING_MS = 20_000;
const CUT_SHORT =
  "There was no time to compare every cell with earlier orders, so more may be reused than the quote says.";

export interface Wanted {
  cell: Cell;
  buysUpTo: Standing;
  /** Priced as a purchase, whoever holds it. */
  isDoubted?: boolean;
}

export interface Forecast extends Wanted {
  /** `blocked`: another order paid for it, or for one of its inputs, and got no result. */
  outlook: "buy" | "reuse" | "blocked";
  /** Absent where it cannot be bought. */
  quote?: Quote;
  route: Route;
  files: string[];
}

export interface ForecastContext {
  plan: Pick<TablePlan, "take" | "claimsAfter">;
  quoter: Quoter;
  workspace: Workspace;
  files: InputFiles;
  /** The members of the cells that have ended, by position. Without them, an impossible cell refuses the order. */
  ended?: ReadonlyMap<number, JobReport>;
}

/** `wanted` is in the table's order, and so is the result. */
export async function forecast(
  wanted: readonly Wanted[],
  context: ForecastContext,
): Promise<{ cells: Forecast[]; notices: string[] }> {
  const forecaster = new Forecaster(context);
  for (const level of levelsOf(wanted))
    for (const part of chunk(level, CELLS_IN_A_LOOKUP)) await forecaster.add(part);
  const cells = wanted.flatMap(({ cell }) => forecaster.cells.get(cell) ?? []);
  return { cells, notices: [...forecaster.notices] };
}

/** Cells of one level need none of each other, so their holders can be looked up together. */
function levelsOf(wanted: readonly Wanted[]): Wanted[][] {
  const [depths, levels] = [new Map<Cell, number>(), [] as Wanted[][]];
  for (const each of wanted) {
    const depth = each.cell.inputs.reduce((most, input) => Math.max(most, (depths.get(input) ?? -1) + 1), 0);
    depths.set(each.cell, depth);
    levels[depth] ??= [];
    levels[depth].push(each);
  }
  return levels;
}

class Forecaster {
  readonly cells = new Map<Cell, Forecast>();
  readonly notices = new Set<string>();
  readonly #context: ForecastContext;
  readonly #known = new Map<Cell, Input>();
  readonly #standIn: ReturnType<typeof standIns>;
  readonly #until = performance.now() + LOOKING_MS;

  constructor(context: ForecastContext) {
    this.#context = context;
    this.#standIn = standIns(context.workspace.inputs);
  }

  async add(part: readonly Wanted[]): Promise<void> {
    const { quoter, workspace } = this.#context;
    const real: [Forecast, QuotedCell][] = [];
    for (const wanted of part) {
      workspace.signal.throwIfAborted();
      const { cell } = wanted;
      const inputs = await this.#inputsOf(cell);
      const quoted = await this.#quote(cell, inputs);
      const isBlocked = !quoted || cell.inputs.some((input) => this.cells.get(input)?.outlook === "blocked");
      const { quote, route = await quoter.routeOf(cell.step), files = [] } = quoted ?? {};
      const outlook: Forecast["outlook"] = isBlocked ? "blocked" : "buy";
      const forecast: Forecast = merged(wanted, { outlook, quote, route, files });
      this.cells.set(cell, forecast);
      for (const notice of quote?.notices ?? []) this.notices.add(`Step ${cell.step.name}: ${notice}`);
      if (quoted && inputs.size === cell.inputs.length && !wanted.isDoubted) real.push([forecast, quoted]);
    }
    if (real.length > 0) await this.#lookUp(real);
  }

  /** The results that the cell needs, as far as they are known. */
  async #inputsOf(cell: Cell): Promise<Map<Cell, Input>> {
    const { ended, workspace } = this.#context;
    const inputs = new Map<Cell, Input>();
    for (const input of cell.inputs) {
      const member = this.cells.has(input) ? undefined : ended?.get(input.position);
      const result = member ? await inputFrom(member, undefined, workspace) : this.#known.get(input);
      if (result?.file && performance.now() > this.#until) this.notices.add(CUT_SHORT);
      else if (result) inputs.set(input, result);
    }
    return inputs;
  }

  async #quote(cell: Cell, inputs: ReadonlyMap<Cell, Input>): Promise<QuotedCell | undefined> {
    const { quoter, files, ended } = this.#context;
    const isUncertain = cell.inputs.some((input) => !inputs.has(input) && kindOf(input) === undefined);
    let refusal: unknown;
    // What a hub's model or a join makes is not known, so any kind that this step takes will do.
    for (const guess of isUncertain ? FILE_KINDS : FILE_KINDS.slice(0, 1)) {
      const resultOf = (input: Cell): Input => inputs.get(input) ?? this.#standInFor(kindOf(input) ?? guess);
      try {
        return await quoter.quote(cell, { resultOf, files }, cell.step.mode === "batch");
      } catch (error) {
        if (!isFinal(error)) throw error;
        refusal ??= error;
      }
    }
    // In a later round the cell fails with this reason as it is bound, and the others go on.
    if (ended) return undefined;
    const error = stepError(cell.step, refusal);
    throw isJoin(cell.step) ? error : rowError(cell.row, error, columnsBehind(refusal, cell, quoter.table));
  }

  #standInFor(kind: FileKind | "text"): Input {
    return kind === "text" ? {} : { file: () => this.#standIn(kind) };
  }

  async #lookUp(real: readonly [Forecast, QuotedCell][]): Promise<void> {
    const { plan, quoter, workspace } = this.#context;
    const claims = real.map(([{ cell }, quoted]) =>
      claimOf(quoted, plan.take, quoter.table.occurrenceOf(cell)),
    );
    const holdings = await holdersOf(claims, plan.claimsAfter, workspace);
    const held = real.flatMap(([forecast], at) => {
      const holding = holdings.of(at);
      return holding && holding.standing > forecast.buysUpTo ? { ...holding, forecast } : [];
    });
    const reports = await workspace.reports(held.map(({ holder }) => holder.jobId));
    for (const { forecast, holder, standing } of held) {
      forecast.outlook = standing === STANDING.available ? "reuse" : "blocked";
      const report = reports.get(holder.jobId);
      const result = report && (await inputFrom(report, holder.role, workspace));
      if (result) this.#known.set(forecast.cell, result);
    }
  }
}

function kindOf({ step }: Cell): FileKind | "text" | undefined {
  return step.makes === "any" || isJoin(step) ? undefined : step.makes;
}

/** The columns that fill the inputs which an error names, or else all that the step uses. */
function columnsBehind(error: unknown, { step }: Cell, { names, data }: Table): string[] {
  const message = explain(error);
  const named = Object.entries(step.input).filter(([name]) => name !== "schema" && message.includes(name));
  const uses = named.length > 0 ? columnsIn(Object.fromEntries(named), names) : step.uses;
  return [...new Set(uses.flatMap((at) => data.columns[at] ?? []))];
}
