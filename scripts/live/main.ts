// Spends real money: the cheapest job on each provider whose key is set. It is never part of CI.
import { mkdtemp } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { explain, formatUsd } from "@longhaul/contracts";
import { type Env, startServer } from "@longhaul/testing";
import { sumBy } from "es-toolkit";
import { CHECKS, type Check, sats4aiCheck } from "./checks.ts";
import { runCheck } from "./run.ts";

const WAIT_MINUTES = 30;

const { values, positionals: only } = parseArgs({
  options: {
    plan: { type: "boolean" },
    sats4ai: { type: "string" },
    model: { type: "string", multiple: true },
  },
  allowPositionals: true,
});
const models = new Map(values.model?.map((choice) => choice.split("=", 2) as [string, string]));
const known = [...CHECKS, ...(values.sats4ai ? [sats4aiCheck(resolve(values.sats4ai))] : [])];

function reasonToSkip({ name, variable }: Check): string | undefined {
  if (only.length > 0 && !only.includes(name)) return "not named";
  return variable && !process.env[variable]?.trim() ? `${variable} is not set` : undefined;
}

function withChosenModel(check: Check): Check {
  return models.has(check.name)
    ? { ...check, args: { ...check.args, model: models.get(check.name) } }
    : check;
}

/** A ledger of its own, so that the cap is this run's and no job is taken for a repeat of an earlier run's. */
function environmentFor(folder: string, capUsd: number): Env {
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^LONGHAUL_(?!POLL_MS|MODELS_FILE)/.test(name),
  );
  return {
    ...Object.fromEntries(inherited),
    LONGHAUL_HOME: folder,
    LONGHAUL_OUTPUT_DIR: join(folder, "results"),
    LONGHAUL_DAILY_BUDGET_USD: capUsd.toFixed(2),
    // A background runner would go on buying for days. A server ends with this script, however that ends.
    LONGHAUL_BACKGROUND: "off",
  };
}

async function runAll(checks: readonly Check[], capUsd: number): Promise<boolean> {
  const folder = await mkdtemp(join(tmpdir(), "longhaul-live-"));
  console.log(`The ledger is kept. To finish a job later: LONGHAUL_HOME=${folder} mcp-jobs worker`);
  const env = environmentFor(folder, capUsd);
  const desk = await startServer("mcp-jobs", { env });
  const deadline = Date.now() + WAIT_MINUTES * 60_000;
  const passes = await Promise.all(
    checks.map(async (check) => {
      const { passed, detail } = await runCheck(check, desk, env, deadline).catch((error: unknown) => ({
        passed: false,
        detail: explain(error),
      }));
      console.log(`${passed ? "ok  " : "FAIL"}  ${check.name}: ${detail}`);
      return passed;
    }),
  );
  await desk.leave();
  return passes.every(Boolean);
}

async function main(): Promise<number> {
  const names = known.map(({ name }) => name);
  const stranger = [...only, ...models.keys()].find((name) => !names.includes(name));
  if (stranger !== undefined) {
    console.error(`There is no check ${stranger}. The checks are ${names.join(", ")}.`);
    return 2;
  }
  const chosen = known.filter((check) => !reasonToSkip(check)).map(withChosenModel);
  const capUsd = sumBy(chosen, ({ usd }) => usd);

  console.log(
    `Cap: ${formatUsd(capUsd)}. It bounds estimates and what is reserved for unpriced jobs, not invoices.`,
  );
  for (const check of known) {
    const reason = reasonToSkip(check);
    console.log(
      `${reason ? "skip" : "plan"}  ${check.name}: ${reason ?? `${check.tool}, up to ${formatUsd(check.usd)}`}`,
    );
  }
  if (!values.sats4ai) console.log("skip  sats4ai: pass --sats4ai <a short recording>, and pay its invoice");
  return values.plan || chosen.length === 0 || (await runAll(chosen, capUsd)) ? 0 : 1;
}

process.exitCode = await main();
