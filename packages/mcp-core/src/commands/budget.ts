import { DAY_MS, formatUsd, LonghaulError, toMicros } from "@longhaul/contracts";
import { BUDGET_RECORD } from "@longhaul/job-engine";
import { sumBy } from "es-toolkit";
import { describeSpending } from "../jobs/overview.ts";
import { operatorDesk } from "../runtime.ts";
import type { Command } from "../server-definition.ts";
import { printJson } from "./json.ts";

export const budgetCommand: Command = {
  name: "budget",
  usage: "[<dollars> | off] [--json]",
  summary: "Show spending, or set the cap over any 24 hours for every server",
  options: { json: { type: "boolean" } },
  run: async ({ positionals, values, stopped }, runtime) => {
    const { ledger } = runtime.engine;
    if (positionals.length > 0) {
      const usd = readBudget(positionals.join(" "));
      await ledger.changeRecord(BUDGET_RECORD, () => usd);
      console.error(usd === undefined ? "The budget is off." : `The budget is set to ${formatUsd(usd)}.`);
    }
    const { text, data } = await describeSpending(operatorDesk(runtime, stopped));
    if (values.json) printJson(data);
    else console.log(text);

    const othersUsd = sumBy(await ledger.spending(DAY_MS), ({ usd }) => usd) - data.usd;
    if (toMicros(othersUsd) > 0)
      console.error(`Authenticated owners have spent or reserved ${formatUsd(othersUsd)} more.`);
    const { totalUsd } = runtime.settings.caps;
    if (totalUsd !== undefined)
      console.error(`LONGHAUL_DAILY_BUDGET_USD is ${formatUsd(totalUsd)} here, and the lower cap holds.`);
    return 0;
  },
};

function readBudget(typed: string): number | undefined {
  if (/^(off|none)$/i.test(typed)) return undefined;
  const dollars = /^\$?(\d{1,9}(\.\d+)?|\.\d+)$/.exec(typed)?.[1];
  if (dollars !== undefined) return Number(dollars);
  throw new LonghaulError(`${JSON.stringify(typed)} is not a budget`, {
    remedy: "Give dollars, written like 12.50, or off",
  });
}
