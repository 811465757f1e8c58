import { formatUsd, type Spending } from "@longhaul/contracts";
import { sumBy } from "es-toolkit";
import { z } from "zod";
import { lines, type Reply } from "./reply.ts";
import { table } from "./table.ts";
import { plural } from "./words.ts";

const amounts = { jobs: z.number(), usd: z.number(), sats: z.number(), unpriced: z.number() };

export const spendingSchema = z.object({
  hours: z.number(),
  ...amounts,
  capUsd: z.number().optional(),
  remainingUsd: z.number().optional(),
  rows: z.array(z.object({ server: z.string(), provider: z.string(), ...amounts })),
  next: z.string(),
});

export type SpendingResult = z.output<typeof spendingSchema>;

/** `period` covers `hours`. The cap is always measured against `day`. */
export function spendingReply(hours: number, period: Spending, day: Spending): Reply<SpendingResult> {
  const { rows } = period;
  const { capUsd } = day;
  const [usd, sats] = [dollars(period), sumBy(rows, (row) => row.sats)];
  const [jobs, unpriced] = [sumBy(rows, (row) => row.jobs), sumBy(rows, (row) => row.unpriced)];
  const remainingUsd = capUsd === undefined ? undefined : Math.max(0, rounded(capUsd - dollars(day)));
  const next = "Only a person can change the budget, with `mcp-jobs budget` or LONGHAUL_DAILY_BUDGET_USD.";
  return {
    text: lines(
      `${formatUsd(usd)}${sats > 0 ? ` and ${sats} sats` : ""} spent or reserved in the last ${plural(hours, "hour")}, on ${plural(jobs, "request")}.`,
      unpriced > 0 && `That leaves out ${plural(unpriced, "request")} of unknown price.`,
      capUsd === undefined
        ? "There is no daily cap."
        : `The cap is ${formatUsd(capUsd)} in any 24 hours, and ${formatUsd(remainingUsd ?? 0)} of it is left.`,
      rows.length > 0 && breakdown(period),
      next,
    ),
    data: { hours, jobs, usd, sats, unpriced, capUsd, remainingUsd, rows, next },
  };
}

function breakdown({ rows }: Spending): string[] {
  return table([
    ["SERVER", "PROVIDER", "REQUESTS", "DOLLARS", "SATS", "UNPRICED"],
    ...rows.map(({ server, provider, jobs, usd, sats, unpriced }) =>
      [server, provider, jobs, usd ? formatUsd(usd) : "-", sats || "-", unpriced || "-"].map(String),
    ),
  ]);
}

function dollars({ rows }: Spending): number {
  return rounded(sumBy(rows, ({ usd }) => usd));
}

function rounded(usd: number): number {
  return Number(usd.toFixed(6));
}
