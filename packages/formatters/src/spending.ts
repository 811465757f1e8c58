import { type Amounts, formatUsd, type Spending } from "@longhaul/contracts";
import { sumBy } from "es-toolkit";
import { z } from "zod";
import { lines, type Reply } from "./reply.ts";
import { table } from "./table.ts";
import { excerpt, plural } from "./words.ts";

/** A reply lists the dearest groups, or the latest days. Its totals cover the rest too. */
const GROUPS_SHOWN = 100;
const NAME_CHARACTERS = 100;

const amounts = { jobs: z.number(), usd: z.number(), sats: z.number(), unpriced: z.number() };

export const spendingSchema = z.object({
  hours: z.number(),
  ...amounts,
  capUsd: z.number().optional(),
  remainingUsd: z.number().optional(),
  rows: z.array(z.object({ server: z.string(), provider: z.string(), ...amounts })),
  groups: z.array(z.object({ name: z.string(), ...amounts })).optional(),
  moreGroups: z.number().optional(),
  next: z.string(),
});

export type SpendingResult = z.output<typeof spendingSchema>;

/** `period` covers `hours`, and `scope` words it. The cap is always measured against `day`. */
export function spendingReply(
  hours: number,
  period: Spending,
  day: Spending,
  scope = `in the last ${plural(hours, "hour")}`,
): Reply<SpendingResult> {
  const { rows } = period;
  const groups = period.groups
    ?.slice(0, GROUPS_SHOWN)
    .map((group) => ({ ...group, name: excerpt(group.name, NAME_CHARACTERS) }));
  const moreGroups = (period.groups?.length ?? 0) - (groups?.length ?? 0) || undefined;
  const { capUsd, sharedLeftUsd = Infinity } = day;
  const [usd, sats] = [dollars(period), sumBy(rows, (row) => row.sats)];
  const [jobs, unpriced] = [sumBy(rows, (row) => row.jobs), sumBy(rows, (row) => row.unpriced)];
  const remainingUsd =
    capUsd === undefined ? undefined : Math.max(0, rounded(Math.min(capUsd - dollars(day), sharedLeftUsd)));
  const next = "Only a person can change the budget, with `mcp-jobs budget` or LONGHAUL_DAILY_BUDGET_USD.";
  return {
    text: lines(
      `${formatUsd(usd)}${sats > 0 ? ` and ${sats} sats` : ""} spent or reserved ${scope}, on ${plural(jobs, "request")}.`,
      unpriced > 0 && `That leaves out ${plural(unpriced, "request")} of unknown price.`,
      capUsd === undefined
        ? "There is no daily cap."
        : `The cap is ${formatUsd(capUsd)} in any 24 hours, and ${formatUsd(remainingUsd ?? 0)} of it is left.`,
      rows.length > 0 &&
        (groups
          ? breakdown(["NAME"], groups, ({ name }) => [name || "(none)"])
          : breakdown(["SERVER", "PROVIDER"], rows, ({ server, provider }) => [server, provider])),
      moreGroups !== undefined && `…and ${moreGroups} more, which a shorter period shows.`,
      next,
    ),
    data: { hours, jobs, usd, sats, unpriced, capUsd, remainingUsd, rows, groups, moreGroups, next },
  };
}

function breakdown<Row extends Amounts>(
  heading: readonly string[],
  rows: readonly Row[],
  namesOf: (row: Row) => string[],
): string[] {
  const amountsOf = ({ jobs, usd, sats, unpriced }: Row): string[] =>
    [jobs, usd ? formatUsd(usd) : "-", sats || "-", unpriced || "-"].map(String);
  return table([
    [...heading, "REQUESTS", "DOLLARS", "SATS", "UNPRICED"],
    ...rows.map((row) => [...namesOf(row), ...amountsOf(row)]),
  ]);
}

function dollars({ rows }: Spending): number {
  return rounded(sumBy(rows, ({ usd }) => usd));
}

function rounded(usd: number): number {
  return Number(usd.toFixed(6));
}
