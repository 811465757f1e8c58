// What a table does when its members have all settled: it ends, or plans again the cells that are still to come.

import {
  costRatio,
  DEFAULT_FLOOR_USD,
  type Finished,
  type Funds,
  fromMicros,
  type Job,
  LonghaulError,
  type Round,
  type Saving,
  toMicros,
} from "@longhaul/contracts";
import { sumBy } from "es-toolkit";
import { measure } from "../rows/measure.ts";
import { type Forecast, forecast, type Wanted } from "./forecast.ts";
import { surveyCells } from "./late.ts";
import { type LoadedTable, rememberedTable } from "./load.ts";
import { factsOf } from "./member.ts";
import { saveResults } from "./output.ts";
import { partsOf } from "./parts.ts";
import type { CellResult } from "./results.ts";
import { DIRECT_FACTOR, isBought, planRound } from "./round.ts";
import type { Step } from "./steps.ts";
import type { Cell } from "./table.ts";

export async function advanceTable(stored: unknown, context: Saving): Promise<Finished> {
  const loaded = await rememberedTable(stored, context.group.id, context);
  const { cells, succeeded, hasPending, late } = await surveyCells(loaded.table, context);
  const notices = await saveResults(loaded, late, context);
  return {
    notices,
    tally: { succeeded, failed: cells - succeeded },
    next: hasPending ? (funds) => planRest(loaded, late, funds, context) : undefined,
  };
}

export async function refreshTable(stored: unknown, context: Saving): Promise<void> {
  await saveResults(await rememberedTable(stored, context.group.id, context), new Set(), context);
}

async function planRest(
  loaded: LoadedTable,
  late: ReadonlySet<number>,
  funds: Funds,
  workspace: Saving,
): Promise<Round> {
  const { table } = loaded;
  const results = new Map<number, CellResult>();
  for await (const part of partsOf(workspace, late))
    for (const result of part.results) results.set(result.job.position, result);
  const wanted: Wanted[] = [];
  for (const cell of table.cells.values()) {
    const result = results.get(cell.position);
    if (result?.state !== "pending") continue;
    await checkAccount(cell, result.job, loaded);
    // A holder has let it go once, so its price is counted this time.
    wanted.push({ cell, buysUpTo: result.facts.terms.buysUpTo, isDoubted: result.released });
  }
  const ended = new Map([...results].map(([position, { member }]) => [position, member]));
  const { cells } = await forecast(wanted, { ...loaded, workspace, ended });
  const factors = measuredFactors(table.steps, cells, funds.members);
  const priceOf = ({ cell, quote }: Forecast): number => {
    const factor = factors.get(cell.step) ?? (cell.step.mode === "batch" ? DIRECT_FACTOR : 1);
    const usd = quote?.usd ?? results.get(cell.position)?.job.quotedUsd ?? DEFAULT_FLOOR_USD;
    return toMicros(Math.min(usd * factor, quote?.worstUsd ?? Infinity));
  };
  const { going, rest } = cutToFit(cells, (each) => (isBought(each) ? priceOf(each) : 0), funds);
  return { ...planRound(going, { table, ended, limitUsd: funds.limitUsd, factors }), rest };
}

/** The rest is billed to the accounts that admitted the table. A process that lacks them leaves it to one that has. */
async function checkAccount({ step }: Cell, { route }: Job, { quoter }: LoadedTable): Promise<void> {
  const own = await quoter.routeOf(step).catch((error: unknown) => {
    if (!(error instanceof LonghaulError)) throw error;
  });
  if (own?.baseUrl !== route.baseUrl || own.keyId !== route.keyId)
    throw new LonghaulError(
      `Step ${step.name} needs the ${route.variables.join(" and ")} that admitted the table`,
      { mayPass: true },
    );
}

function measuredFactors(
  steps: readonly Step[],
  cells: readonly Forecast[],
  members: readonly Job[],
): Map<Step, number> {
  const billed = members.filter((member) => member.billed);
  const factors = new Map<Step, number>();
  for (const step of steps) {
    const own = billed.filter((member) => factsOf(member).terms.step === step.index);
    const rows = cells.filter((each) => each.cell.step === step && isBought(each)).length;
    const ratio = costRatio(own);
    const factor = step.makes === "text" ? measure(own)?.forRows(rows) : ratio && Math.max(1, ratio);
    if (factor) factors.set(step, factor);
  }
  return factors;
}

/** Takes cells in order until one does not fit, so that whole rows get done. What costs nothing goes regardless. */
function cutToFit(
  cells: readonly Forecast[],
  microsOf: (each: Forecast) => number,
  { allowedUsd, leastUsd }: Funds,
): { going: Forecast[]; rest?: Round["rest"] } {
  const isTooLittle = allowedUsd < leastUsd && sumBy(cells, microsOf) > toMicros(allowedUsd);
  let room = isTooLittle ? 0 : toMicros(allowedUsd);
  const going: Forecast[] = [];
  const left = new Map<Cell, number>();
  for (const each of cells) {
    const micros = microsOf(each);
    const goes = micros <= room && !each.cell.inputs.some((input) => left.has(input));
    room = goes ? room - micros : 0;
    if (goes) going.push(each);
    else left.set(each.cell, micros);
  }
  const [next] = left.values();
  if (next === undefined) return { going };
  const usd = fromMicros(sumBy([...left.values()], Number));
  return { going, rest: { rows: left.size, usd, nextUsd: isTooLittle ? leastUsd : fromMicros(next) } };
}
