// Spends real money: the cheapest job on each provider whose key is set. It is never part of CI.
import { mkdtemp } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { explain, formatUsd } from "@longhaul/contracts";
import { type Env, startServer, type TestServer } from "@longhaul/testing";
import { sumBy } from "es-toolkit";
import { CHECKS, type Check, sats4aiCheck } from "./checks.ts";
import { follow, order } from "./run.ts";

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

function reasonToSkip({ name, variable, needsModel }: Check): string | undefined {
  if (only.length > 0 && !only.includes(name)) return "not named";
  if (variable && !process.env[variable]?.trim()) return `${variable} is not set`;
  return needsModel && !models.has(name) ? `pass --model ${name}=<one that it serves>` : undefined;
}

function withChosenModel(check: Check): Check {
  const model = models.get(check.name);
  if (!model) return check;
  const { steps } = check.args;
  const chosen = Array.isArray(steps) ? { steps: steps.map((step) => ({ ...step, model })) } : { model };
  return { ...check, args: { ...check.args, ...chosen } };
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

async function report({ name }: Check, result: Promise<string>): Promise<boolean> {
  try {
    console.log(`ok    ${name}: ${await result}`);
    return true;
  } catch (error) {
    console.log(`FAIL  ${name}: ${explain(error)}`);
    return false;
  }
}

async function runAll(checks: readonly Check[], capUsd: number): Promise<boolean> {
  const folder = await mkdtemp(join(tmpdir(), "longhaul-live-"));
  console.log(`The ledger is kept. To finish a job later: LONGHAUL_HOME=${folder} mcp-jobs worker`);
  const env = environmentFor(folder, capUsd);
  const desk = await startServer("mcp-jobs", { env });
  const deadline = Date.now() + WAIT_MINUTES * 60_000;
  const servers = new Map<string, TestServer>([["mcp-jobs", desk]]);
  const verdicts: Promise<boolean>[] = [];
  for (const check of checks) {
    const server = servers.get(check.app) ?? (await startServer(check.app, { env }));
    servers.set(check.app, server);
    // Orders are placed in turn, and followed side by side.
    const ordering = order(check, server);
    verdicts.push(
      report(
        check,
        ordering.then((job) => follow(job, desk, deadline)),
      ),
    );
    await ordering.catch(() => undefined);
  }
  const passes = await Promise.all(verdicts);
  await Promise.all([...servers.values()].map((server) => server.leave()));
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
