import { explain, formatUsd, requiredVariables, type Service } from "@longhaul/contracts";
import { describeRunner } from "@longhaul/formatters";
import { backgroundFolder, type Desk, listRunners } from "@longhaul/job-engine";
import { type Settings, servicesOf } from "@longhaul/job-engine/setup";
import { sumBy } from "es-toolkit";
import { operatorDesk } from "../runtime.ts";
import type { Command, Runtime } from "../server-definition.ts";

interface CheckResult {
  verdict: "ok" | "note" | "FAIL";
  subject: string;
  detail: string;
}

const UNSHARED_FILES: CheckResult = {
  verdict: "note",
  subject: "Files",
  detail: "without LONGHAUL_S3_URL, replicas must share LONGHAUL_HOME and LONGHAUL_OUTPUT_DIR",
};

export const doctor: Command = {
  name: "doctor",
  summary: "Check settings, folders, ledger and credentials, without buying anything",
  run: async ({ stopped }, runtime) => {
    const { server, redact } = runtime;
    console.log(`${server.name} ${server.version} on Node ${process.versions.node}`);
    const results = await runChecks(runtime, operatorDesk(runtime, stopped));
    for (const { verdict, subject, detail } of results)
      console.log(redact(`${verdict.padEnd(4)}  ${subject}: ${detail}`));
    return results.some(({ verdict }) => verdict === "FAIL") ? 1 : 0;
  },
};

async function runChecks(
  { server, engine, env, settings, storage, demo }: Runtime,
  desk: Desk,
): Promise<CheckResult[]> {
  const services = servicesOf(server);
  const catalogs = [...new Set(server.providers.flatMap(({ catalog }) => catalog ?? []))];
  const anyConfigured = services.some((service) => desk.isConfigured(service));
  const ignored = (server.ignoredVariables ?? []).filter((name) => env[name]);
  return Promise.all([
    runCheck("Output folder", () => desk.files.writableFolder()),
    runCheck("Ledger", () => engine.ledger.check()),
    runCheck("Background runner", async () => (demo ? "a demo starts none" : describeBackground(settings))),
    runCheck("Spending", () => describeSpending(desk, settings.confirmUsd)),
    runCheck(
      "Models",
      async () => `${sumBy(catalogs, (catalog) => desk.models.list(catalog).length)} in the catalogs`,
    ),
    ...(storage.database && !storage.store ? [UNSHARED_FILES] : []),
    ...services.map((service) => checkService(service, desk, anyConfigured)),
    ...ignored.map(
      (name): CheckResult => ({ verdict: "note", subject: name, detail: "is set, and has no effect here" }),
    ),
  ]);
}

async function runCheck(subject: string, check: () => Promise<string>): Promise<CheckResult> {
  try {
    return { verdict: "ok", subject, detail: await check() };
  } catch (error) {
    return { verdict: "FAIL", subject, detail: explain(error) };
  }
}

async function checkService(service: Service, desk: Desk, anyConfigured: boolean): Promise<CheckResult> {
  if (desk.isConfigured(service))
    return runCheck(service.title, async () => service.check(desk.connect(service)));
  const detail = `not configured; set ${requiredVariables(service).join(" and ")} to use it`;
  return { verdict: anyConfigured ? "note" : "FAIL", subject: service.title, detail };
}

function describeBackground({ background, home }: Settings): string {
  const policy = background
    ? "one starts when there is work, and finishes it with no host open"
    : "off, so work goes on only while a host is open";
  const running = listRunners(home).map((runner) => `\n      ${describeRunner(runner, Date.now())}`);
  return `${policy}. ${running.length > 0 ? `Running now:${running.join("")}` : `None is running; logs are in ${backgroundFolder(home)}`}`;
}

async function describeSpending(desk: Desk, confirmUsd: number): Promise<string> {
  const { rows, capUsd } = await desk.spending();
  const cap = capUsd === undefined ? "no cap" : `a cap of ${formatUsd(capUsd)}`;
  return `${formatUsd(sumBy(rows, ({ usd }) => usd))} in 24 hours, ${cap}, consent above ${formatUsd(confirmUsd)}`;
}
