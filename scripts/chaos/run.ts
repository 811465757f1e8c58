import { readdir } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { check, type Evidence } from "./checks.ts";
import { Clients } from "./clients.ts";
import { drawOrders } from "./orders.ts";
import { type Progress, spread } from "./pace.ts";
import { type Plan, randomFor } from "./plan.ts";
import { disturbProcesses } from "./process-faults.ts";
import { disturb } from "./providers.ts";
import { type Stage, setStage } from "./stage.ts";
import { CALM } from "./weather.ts";

const SAMPLE_MS = 250;
/** Longer than the longest pause between two tries of a step. */
const STUCK_MS = 90_000;

export interface Outcome {
  plan: Plan;
  seconds: number;
  evidence: Evidence;
  faults: Stage["faults"];
  /** Faults that this machine cannot inflict. */
  skipped: string[];
  kills: number;
  /** The points at which a process killed itself, once for each time. */
  tripwires: string[];
  samples: number;
  findings: Record<string, string[]>;
}

export async function runChaos(plan: Plan): Promise<Outcome> {
  const startedAt = performance.now();
  const stage = await setStage(plan);
  const { providers, fleet, ledger, faults } = stage;
  const observer = new Observer(stage);
  // Replicas, and a server that is stopped, would outlive an interrupted run.
  for (const signal of ["SIGINT", "SIGTERM"])
    process.once(signal, () => void stage.close().finally(() => process.exit(1)));
  try {
    const waves = drawOrders(plan, randomFor(plan, "orders"));
    const clients = new Clients(stage);
    disturb(providers, randomFor(plan, "providers"), faults.provider);
    const [skipped] = await Promise.all([
      disturbProcesses(stage, clients.progress),
      spoilWork(stage, clients.progress),
      clients.placeAll(waves),
    ]);
    await calmDown(stage);
    await Promise.all([observer.stop(), fleet.close()]);

    const evidence: Evidence = {
      orders: waves.flat(),
      purchases: providers.purchases(),
      jobs: await ledger.jobs(),
      promised: [...clients.promised],
      unanswered: clients.unanswered,
      files: await stage.results(),
      invoices: observer.invoices,
      peakUsd: observer.peakUsd,
      capRefusals: clients.capRefusals,
      secrets: stage.secrets,
      damage: await ledger.damage(),
      texts: {
        "a log": fleet.transcripts,
        "a result": clients.transcripts,
        "the ledger": [await ledger.contents()],
      },
      crashes: fleet.crashes,
    };
    const tripwires = (await readdir(stage.tripwires)).map((name) => name.replace(/^\d+ /, ""));
    const seconds = (performance.now() - startedAt) / 1_000;
    const { samples } = observer;
    return {
      plan,
      seconds,
      evidence,
      faults,
      skipped,
      kills: fleet.kills,
      tripwires,
      samples,
      findings: check(evidence),
    };
  } finally {
    await observer.stop();
    await stage.close();
  }
}

/** What providers do to work that they have accepted. */
function spoilWork({ plan, providers, faults }: Stage, progress: Progress): Promise<void> {
  const random = randomFor(plan, "work");
  return spread({ times: plan.seconds, progress, random }, () => {
    const { files, tasks } = random.pick(providers.fakes);
    files.expireLinks();
    faults.provider.add("links expired");
    const task = tasks?.all().findLast(({ ended }) => !ended);
    if (!task) return;
    tasks?.fail(task.id);
    faults.provider.add("task failed");
  });
}

/** Ends the faults, and waits for as long as jobs go on settling. */
async function calmDown({ providers, fleet, ledger, setWeather }: Stage): Promise<void> {
  setWeather(CALM);
  for (const fake of providers.fakes) fake.clearFaults();
  // A stalled request would otherwise be waited out, which for a paid one takes up to half an hour.
  for (const { child } of fleet.ready) child.kill("SIGKILL");
  let [fewest, progressedAt] = [Infinity, performance.now()];
  while (fewest > 0 && performance.now() - progressedAt < STUCK_MS) {
    await sleep(1_000);
    const { length } = await ledger.unsettled();
    if (length < fewest) [fewest, progressedAt] = [length, performance.now()];
  }
}

/** Watches the ledger throughout: samples what is reserved, and pays each invoice that shows. */
class Observer {
  readonly invoices = new Map<string, Set<string>>();
  peakUsd = 0;
  samples = 0;
  #stopped = false;
  readonly #watching: Promise<void>;

  constructor(stage: Stage) {
    this.#watching = this.#watch(stage);
  }

  stop(): Promise<void> {
    this.#stopped = true;
    return this.#watching;
  }

  async #watch(stage: Stage): Promise<void> {
    // The faults reach this reader too, and cost it a sample.
    for (; !this.#stopped; await sleep(SAMPLE_MS)) await this.#sample(stage).catch(() => undefined);
  }

  async #sample({ ledger, providers }: Stage): Promise<void> {
    this.peakUsd = Math.max(this.peakUsd, await ledger.committedUsd());
    this.samples += 1;
    for (const { id, payment } of await ledger.awaitingPayment()) {
      if (!payment) continue;
      this.invoices.set(id, (this.invoices.get(id) ?? new Set<string>()).add(payment.invoice));
      providers.pay(payment.invoice);
    }
  }
}
