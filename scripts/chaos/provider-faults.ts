import { setTimeout as sleep } from "node:timers/promises";
import type { Fault, LoggedRequest } from "@longhaul/fakes";
import type { Random } from "random-js";
import { type Progress, spread, until } from "./pace.ts";
import { randomFor } from "./plan.ts";
import type { Provider } from "./providers.ts";
import type { Stage } from "./stage.ts";

/** Of the requests that pay or download, of all others, and of a batch's rows. */
const FAULT_SHARE = { costly: 0.12, other: 0.05, row: 0.04 };
const OUTAGE_EVERY_SECONDS = 240;
const STORM_EVERY_SECONDS = 120;
/** Outages come in this part of the orders, so that the run does not end by waiting for one. */
const EARLY = 0.6;
const MEETING_MS = 20_000;

/** Spoils a share of every fake's requests from now on. Resolves once the outages and storms have passed. */
export async function disturbProviders(stage: Stage, progress: Progress): Promise<void> {
  const { plan, providers, traffic, faults } = stage;
  const [random, rows] = [randomFor(plan, "providers"), randomFor(plan, "rows")];
  const overloaded = new Set<Provider>();
  traffic.choose = (request, fake) => {
    const costly = request.route === "submit" || request.route === "download";
    if (overloaded.has(fake) && request.route !== "download") {
      faults.provider.add("overloaded");
      return { kind: "overload" };
    }
    if (!random.bool(costly ? FAULT_SHARE.costly : FAULT_SHARE.other)) return undefined;
    const [name, fault] = random.pick(faultsFor(request, random));
    faults.provider.add(name);
    return fault ?? traffic.refuseKey(request);
  };
  providers.batches.failsRow = () => {
    const fails = rows.bool(FAULT_SHARE.row);
    if (fails) faults.provider.add("row failed");
    return fails;
  };

  const spells = (
    name: string,
    every: number,
    inflict: (victims: Provider[]) => Promise<void>,
  ): Promise<void> => {
    const random = randomFor(plan, name);
    const times = Math.ceil(plan.seconds / every);
    return spread({ times, progress: () => progress() / EARLY, random }, (turn) => {
      faults.spells.add(name);
      const { fakes } = providers;
      // The first spell of each kind covers every provider, and a later one a third of them.
      return inflict(turn === 0 ? fakes : random.sample(fakes, fakes.length / 3));
    });
  };
  await Promise.all([
    spoilWork(stage, progress),
    spells("network outage", OUTAGE_EVERY_SECONDS, (victims) =>
      stage.network.cut(victims, () => last(plan.outageSeconds, () => isSendRefused(stage))),
    ),
    spells("overload storm", STORM_EVERY_SECONDS, async (victims) => {
      const earlier = traffic.arrivals.length;
      for (const fake of victims) overloaded.add(fake);
      await last(plan.stormSeconds, () =>
        traffic.arrivals.slice(earlier).some(({ fault }) => fault?.kind === "overload"),
      );
      overloaded.clear();
    }),
  ]);
}

/** A spell's time runs from the first paid request that meets it, or a slow machine would sit it out unharmed. */
async function last(seconds: number, isMet: () => boolean | Promise<boolean>): Promise<void> {
  await until(MEETING_MS, isMet);
  await sleep(seconds * 1_000);
}

async function isSendRefused({ ledger }: Stage): Promise<boolean> {
  // The faults reach the run's own reading of the ledger too.
  const jobs = await ledger.unsettled().catch(() => []);
  return jobs.some(({ state, setback }) => state === "queued" && setback?.includes("ECONNREFUSED"));
}

export function calmProviders({ traffic, providers }: Stage): void {
  traffic.choose = () => undefined;
  providers.batches.failsRow = () => false;
}

/** What providers do to work that they have accepted. */
function spoilWork({ plan, providers, faults }: Stage, progress: Progress): Promise<void> {
  const random = randomFor(plan, "work");
  return spread({ times: plan.seconds, progress, random }, () => {
    const fake = random.pick(providers.fakes);
    fake.files.expireLinks();
    faults.provider.add("links expired");
    const task = fake.tasks?.all().findLast(({ ended }) => !ended);
    const batch = fake === providers.gemini ? providers.gemini.batches.find(({ done }) => !done) : undefined;
    if (task) fake.tasks?.fail(task.id);
    batch?.end(random.pick(["FAILED", "EXPIRED"] as const));
    if (task || batch) faults.provider.add("task failed or expired");
  });
}

/** The 401 has no fault here, since each one is numbered as it is sent. */
function faultsFor({ route }: LoggedRequest, random: Random): [string, Fault | undefined][] {
  const faults: Record<string, Fault | undefined> = {
    "reset before acceptance": { kind: "reset" },
    "reset after acceptance": { kind: "drop" },
    "429": { kind: "throttle" },
    "5xx before acceptance": { kind: "reply", status: random.pick([500, 502, 503, 504]) },
    "5xx after acceptance": { kind: "error" },
    "slow reply": { kind: "delay", ms: random.integer(500, 15_000), before: random.bool() },
    stall: { kind: "stall", before: random.bool() },
    "half-open socket": { kind: "truncate", stall: true },
    "truncated body": { kind: "truncate" },
    "401 that quotes the key": undefined,
    "garbage body": { kind: "garbage" },
    // A download has no right size, so whole and well-formed filler could not be told from the file.
    ...(route !== "download" && { "oversized body": { kind: "oversized", bytes: 20 * 2 ** 20 } }),
  };
  return Object.entries(faults);
}
