import { explain, formatUsd, requiredVariables, type Service } from "@longhaul/contracts";
import { describeRunner } from "@longhaul/formatters";
import { backgroundFolder, type Desk, listRunners } from "@longhaul/job-engine";
import { sumBy } from "es-toolkit";
import { operatorDesk } from "../runtime.ts";
import type { Runtime } from "../server-definition.ts";
import { type Command, servicesOf } from "../server-definition.ts";
import type { Settings } from "../settings.ts";

interface Diagnosis {
  verdict: "ok" | "note" | "FAIL";
  subject: string;
  finding: string;
}

const UNSHARED_FILES: Diagnosis = {
  verdict: "note",
  subject: "Files",
  finding: "without LONGHAUL_S3_URL, replicas must share LONGHAUL_HOME and LONGHAUL_OUTPUT_DIR",
};

export const doctor: Command = {
  name: "doctor",
  summary: "Check settings, folders, ledger and credentials, without buying anything",
  run: async ({ stopped }, runtime) => {
    const { server, redact } = runtime;
    console.log(`${server.name} ${server.version} on Node ${process.versions.node}`);
    const diagnoses = await diagnose(runtime, operatorDesk(runtime, stopped));
    for (const { verdict, subject, finding } of diagnoses)
      console.log(redact(`${verdict.padEnd(4)}  ${subject}: ${finding}`));
    return diagnoses.some(({ verdict }) => verdict === "FAIL") ? 1 : 0;
  },
};

async function diagnose(
  { server, engine, env, settings, storage }: Runtime,
  desk: Desk,
): Promise<Diagnosis[]> {
  const services = servicesOf(server);
  const catalogs = [...new Set(server.providers.flatMap(({ catalog }) => catalog ?? []))];
  const anyConfigured = services.some((service) => desk.isConfigured(service));
  const ignored = (server.ignoredVariables ?? []).filter((name) => env[name]);
  return Promise.all([
    examine("Output folder", () => desk.files.writableFolder()),
    examine("Ledger", () => engine.ledger.check()),
    examine("Background runner", async () => describeBackground(settings)),
    examine("Spending", () => describeSpending(desk, settings.confirmUsd)),
    examine(
      "Models",
      async () => `${sumBy(catalogs, (catalog) => desk.models.list(catalog).length)} in the catalogs`,
    ),
    ...(storage.database && !storage.store ? [UNSHARED_FILES] : []),
    ...services.map((service) => examineService(service, desk, anyConfigured)),
    ...ignored.map(
      (name): Diagnosis => ({ verdict: "note", subject: name, finding: "is set, and has no effect here" }),
    ),
  ]);
}

async function examine(subject: string, check: () => Promise<string>): Promise<Diagnosis> {
  try {
    return { verdict: "ok", subject, finding: await check() };
  } catch (error) {
    return { verdict: "FAIL", subject, finding: explain(error) };
  }
}

async function examineService(service: Service, desk: Desk, anyConfigured: boolean): Promise<Diagnosis> {
  if (desk.isConfigured(service))
    return examine(service.title, async () => service.check(desk.connect(service)));
  const finding = `not configured; set ${requiredVariables(service).join(" and ")} to use it`;
  return { verdict: anyConfigured ? "note" : "FAIL", subject: service.title, finding };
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
