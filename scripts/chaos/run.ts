import { readdir } from "node:fs/promises";
import { check, type Evidence } from "./checks.ts";
import { Clients } from "./clients.ts";
import { drawOrders } from "./draw.ts";
import { causesOfLoss } from "./losses.ts";
import { Observer } from "./observer.ts";
import { open } from "./opening.ts";
import { until } from "./pace.ts";
import { type Plan, randomFor, type Tally } from "./plan.ts";
import { disturbProcesses, killAll } from "./process-faults.ts";
import { calmProviders, disturbProviders } from "./provider-faults.ts";
import { isHeldByCeiling, settle } from "./settle.ts";
import { underSmallCap } from "./small-cap.ts";
import type { Stage } from "./stage.ts";
import { CALM } from "./weather.ts";

/** A runner leaves within a minute of its last job. */
const LEAVING_MS = 60_000;
const MOST_RAISES = 5;

export interface Outcome {
  plan: Plan;
  seconds: number;
  evidence: Evidence;
  faults: Stage["faults"];
  /** Faults that this machine cannot inflict. */
  skipped: string[];
  kills: { servers: number; runners: number };
  runnersStarted: number;
  samples: number;
  /** By tool, the calls that added rows to a group. */
  retries: Tally;
  findings: Record<string, string[]>;
}

export async function runChaos(stage: Stage): Promise<Outcome> {
  const startedAt = performance.now();
  const { plan, providers, fleet, census, ledger, faults } = stage;
  const announce = (part: string): void =>
    void process.stderr.write(`${Math.round((performance.now() - startedAt) / 1_000)} s: ${part}\n`);
  const observer = new Observer(stage);
  const clients = new Clients(stage);
  const orders = drawOrders(plan, randomFor(plan, "orders"));

  announce(`${plan.openingJobs} jobs ${plan.replicas ? "without faults" : "under host exits alone"}`);
  const opening = await open(stage, clients, orders.opening);
  announce(`${orders.capped.length} orders under a small cap`);
  const smallCap = await underSmallCap(stage, clients, orders.capped);
  announce(`${plan.jobs} jobs under every fault`);
  fleet.open();
  const [skipped] = await Promise.all([
    disturbProcesses(stage, clients.progress),
    disturbProviders(stage, clients.progress),
    clients.placeAll(orders.waves),
  ]);
  announce("the faults end, and the jobs settle");
  await calmDown(stage, clients);
  announce("the servers end");
  const stragglers = await leave(stage);
  const kills = { servers: fleet.kills, runners: census.runnersKilled };
  await Promise.all([fleet.close(), census.close()]);
  await observer.stop();

  const jobs = await ledger.jobs();
  const directRows = await stage.directRows(jobs);
  const history = {
    orders: [...orders.opening, ...orders.capped, ...orders.waves.flat()],
    purchases: await providers.purchases(),
    jobs,
    directRows,
    cancelled: clients.cancelled,
    doubted: observer.doubted,
  };
  const evidence: Evidence = {
    ...history,
    opening: plan.replicas ? undefined : opening,
    losses: causesOfLoss(history, stage),
    arrivals: stage.traffic.arrivals,
    promised: [...clients.promised],
    unanswered: clients.unanswered,
    ...(await stage.results()),
    invoices: observer.invoices,
    peakUsd: observer.peakUsd,
    capRefusals: clients.refusedOverCap.filter((order) => !orders.capped.includes(order)).length,
    smallCap,
    grants: clients.grants,
    secrets: stage.secrets,
    damage: await ledger.damage(),
    texts: {
      "a log": [...fleet.transcripts, ...observer.runnerTexts.values()],
      "a result": clients.transcripts,
      "the ledger": [await ledger.contents()],
      "a journal": directRows.flatMap(({ body }) => body ?? []),
    },
    crashes: [...fleet.crashes, ...census.crashes],
    stragglers,
    tripwires: plan.replicas
      ? undefined
      : (await readdir(stage.tripwires)).map((name) => name.replace(/^\d+ /, "")),
  };
  return {
    plan,
    seconds: (performance.now() - startedAt) / 1_000,
    evidence,
    faults,
    skipped,
    kills,
    runnersStarted: census.runnersStarted,
    samples: observer.samples,
    retries: clients.retries,
    findings: check(evidence),
  };
}

/** Ends the faults, and waits for the jobs for a last round of retries, and for the work that ceilings hold. */
async function calmDown(stage: Stage, clients: Clients): Promise<void> {
  const { ledger, setWeather } = stage;
  setWeather(CALM);
  calmProviders(stage);
  // A stalled request would otherwise be waited out, which for a paid one takes up to half an hour.
  killAll(stage);
  await settle(ledger);
  for (let turn = 0; turn < MOST_RAISES; turn += 1) {
    await clients.retryFailures();
    if (!(await settle(ledger)).some(isHeldByCeiling)) return;
  }
}

/** Ends the hosts gently, and names the processes that do not then go by themselves. */
async function leave({ plan, fleet, census, ledger, setWeather }: Stage): Promise<string[]> {
  await fleet.exit(async ({ child }) => void (plan.replicas ? child.kill("SIGTERM") : child.stdin.end()));
  let clockAheadMs = 0;
  await until(LEAVING_MS, async () => {
    // A runner stays to search for lost receipts, after pauses that are too long to wait out.
    clockAheadMs = Math.max(clockAheadMs, (await ledger.lastSearchAt()) - Date.now());
    setWeather({ clockAheadMs });
    return census.living.length === 0;
  });
  return census.living.map(({ pid, isRunner }) => `${isRunner ? "runner" : "server"} ${pid} did not leave`);
}
