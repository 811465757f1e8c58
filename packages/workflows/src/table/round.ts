// Makes a round of planned members from a forecast: one for each cell, and one to gather each batch.

import {
  type JobReport,
  merged,
  type QuotedItem,
  type Round,
  type RowPlan,
  toMicros,
} from "@longhaul/contracts";
import { plural } from "@longhaul/formatters";
import { chunk, sumBy, uniq } from "es-toolkit";
import { sampleSize } from "../rows/measure.ts";
import { STANDING } from "../rows/reuse.ts";
import type { Forecast } from "./forecast.ts";
import { LOCAL } from "./local-models.ts";
import type { Terms } from "./member.ts";
import type { Step } from "./steps.ts";
import { type Cell, placeOf, type Table } from "./table.ts";

/** Every row of a batch is bound in one step, and claimed in one transaction. */
const ROWS_GATHERED = 2_000;
/** Every vendor's direct price is twice its batch price. */
export const DIRECT_FACTOR = 2;

export interface RoundContext {
  table: Table;
  /** The members of the cells that have ended, by position. */
  ended?: ReadonlyMap<number, JobReport>;
  /** What may be spent under the ceiling and the caps. */
  limitUsd: number;
  /** What a step has cost so far for each dollar quoted. */
  factors?: ReadonlyMap<Step, number>;
}

/** How one step's purchases are kept within a limit. */
type Caution = Pick<Terms, "priceFactor" | "reservesWorst"> & { sample: Cell[] };

export function planRound(cells: readonly Forecast[], context: RoundContext): Round & { rows: RowPlan } {
  const { table, ended, factors } = context;
  const places = new Map(cells.map(({ cell }, at) => [cell, at]));
  const holdersOf = (inputs: readonly Cell[]): (string | number)[] =>
    uniq(inputs).flatMap((input) => places.get(input) ?? ended?.get(input.position)?.job.id ?? []);
  const worst = sumBy(cells.filter(isBought), ({ quote }) => toMicros(quote?.worstUsd ?? quote?.usd ?? 0));
  const fitsAtWorst = worst <= toMicros(context.limitUsd);

  const items: QuotedItem[] = [];
  const gathering: QuotedItem[] = [];
  const notices: string[] = [];
  let premiumUsd = 0;
  for (const step of table.steps) {
    const own = cells.filter(({ cell }) => cell.step === step);
    const { sample, ...caution } = cautionFor(step, own.filter(isBought), factors?.get(step), fitsAtWorst);
    const isSampled = ({ cell }: Forecast): boolean => sample.includes(cell);
    const priced = { step: step.index, ...caution, sample: sample.map(({ position }) => position) };
    const gathered = step.mode === "batch" ? own.filter((each) => isBought(each) && !isSampled(each)) : [];

    const gatherers = new Map<Forecast, number>();
    for (const part of chunk(gathered, ROWS_GATHERED)) {
      const gathers = part.map(({ cell, buysUpTo }) => ({ position: cell.position, buysUpTo }));
      for (const each of part) gatherers.set(each, cells.length + gathering.length);
      gathering.push({
        ...plannedItem(part, { ...priced, buys: true, buysUpTo: STANDING.free, gathers }),
        position: table.size + gathering.length,
        folder: step.name,
        holders: holdersOf([...part.flatMap(({ cell }) => cell.inputs), ...sample]),
      });
    }
    for (const each of own) {
      const { cell, buysUpTo, files } = each;
      const gatherer = gatherers.get(each);
      const buys = isBought(each) && gatherer === undefined;
      const waitsFor = buys && !isSampled(each) ? sample : [];
      const terms = merged(priced, {
        sample: waitsFor.map(({ position }) => position),
        buys,
        buysUpTo,
        files,
      });
      const markup = step.mode === "batch" && buys ? DIRECT_FACTOR : 1;
      const item = plannedItem([each], terms, markup);
      premiumUsd += (item.quote.usd ?? 0) * (1 - 1 / markup);
      items[places.get(cell) ?? 0] = merged(item, {
        ...placeOf(cell),
        // Its gatherer counts for it.
        quote: gatherer === undefined ? item.quote : { ...item.quote, units: 0 },
        holders: [...holdersOf([...cell.inputs, ...waitsFor]), ...(gatherer === undefined ? [] : [gatherer])],
      });
    }
    if (sample.length > 0)
      notices.push(
        `Step ${step.name} could pass the ceiling or the cap if every answer ran to max_output_tokens. So the real cost of ${plural(sample.length, "direct call")} prices the rest, and rows go as long as they fit.`,
      );
  }

  const rows = countCells(cells, table);
  const summary = `This table of ${plural(rows.toBuy, "request")} to ${uniq(paidSteps(table).map(({ model }) => model)).join(", ")}`;
  return { items: [...items, ...gathering], rows, premiumUsd, notices, summary };
}

export function isBought({ outlook }: Forecast): boolean {
  return outlook === "buy";
}

export function paidSteps({ steps }: Pick<Table, "steps">): Step[] {
  return steps.filter(({ provider }) => provider !== LOCAL);
}

/** Only text can cost many times its estimate. Its worst case is reserved if that fits, and otherwise measured. */
function cautionFor(
  step: Step,
  bought: readonly Forecast[],
  priceFactor: number | undefined,
  fits: boolean,
): Caution {
  const isOpenEnded = step.makes === "text" && bought.some(({ quote }) => quote?.worstUsd);
  if (!isOpenEnded || fits || priceFactor)
    return { priceFactor, reservesWorst: isOpenEnded && fits, sample: [] };
  // Direct calls are checked one by one as they go, so a single cost is enough to start from.
  const size = step.mode === "batch" ? sampleSize(bought.length) : 1;
  const spread = Array.from({ length: size }, (_, at) => bought[Math.floor((at * bought.length) / size)]);
  return { sample: spread.flatMap((each) => each?.cell ?? []) };
}

function plannedItem(cells: readonly Forecast[], terms: Terms, markup = 1): QuotedItem {
  const [{ cell, route, quote }] = cells as [Forecast];
  const quotes = terms.buys ? cells.map((each) => each.quote) : [];
  const isPriced = quotes.every((each) => each?.usd !== undefined);
  const usd = sumBy(quotes, (each) => each?.usd ?? 0) * markup * (terms.priceFactor ?? 1);
  const worstUsd = sumBy(quotes, (each) => each?.worstUsd ?? 0) * markup;
  return {
    quote: {
      request: null,
      model: quote?.model ?? cell.step.model,
      units: cells.length,
      ...(isPriced && { usd, worstUsd: worstUsd || undefined }),
    },
    route,
    label: cell.step.name,
    planned: true,
    reservesWorst: terms.reservesWorst,
    facts: { terms },
  };
}

function countCells(cells: readonly Forecast[], table: Table): RowPlan {
  const count = (some: readonly Forecast[], outlook: Forecast["outlook"]): number =>
    some.filter((each) => each.outlook === outlook).length;
  const paid = cells.filter(({ cell }) => cell.step.provider !== LOCAL);
  const steps = table.steps.map((step) => {
    const own = cells.filter(({ cell }) => cell.step === step);
    const prices = own.filter(isBought).map(({ quote }) => quote?.usd);
    const usd = prices.includes(undefined) ? undefined : sumBy(prices, (each = 0) => toMicros(each)) / 1e6;
    return { name: step.name, model: step.model, toBuy: count(own, "buy"), reused: count(own, "reuse"), usd };
  });
  return {
    toBuy: count(paid, "buy"),
    reused: count(cells, "reuse"),
    blocked: count(paid, "blocked"),
    skipped: 0,
    steps,
  };
}
