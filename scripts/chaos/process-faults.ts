import { setTimeout as sleep } from "node:timers/promises";
import { restartPostgres } from "@longhaul/testing/services";
import { execa } from "execa";
import type { Random } from "random-js";
import type { Server } from "./fleet.ts";
import { type Progress, reach, spread, within } from "./pace.ts";
import { randomFor } from "./plan.ts";
import type { Stage } from "./stage.ts";

const PAST_A_LEASE_MS = 13_000;
/** A host gives a server this long to leave. One with a stalled paid request needs longer, and is killed. */
const GRACE_MS = 5_000;
const OUTAGE_MS = 3_000;
/** With this, the whole run stays within the 24 hours for which repeats and spending are remembered. */
const JUMPS_MS = [20_000, 600_000, 6 * 3_600_000];
const TRIPWIRE_ROUND_SECONDS = 160;

interface ProcessFault {
  name: string;
  everySeconds: number;
  /** Default: in both kinds of run. */
  only?: "embedded" | "replicas";
  inflict(stage: Stage, random: Random, turn: number): Promise<unknown>;
}

const FAULTS: readonly ProcessFault[] = [
  {
    name: "SIGSTOP past a lease",
    everySeconds: 25,
    inflict: async ({ fleet }, random) => {
      const { child } = await fleet.any(random);
      child.kill("SIGSTOP");
      await sleep(PAST_A_LEASE_MS);
      child.kill("SIGCONT");
    },
  },
  {
    name: "stdin closed or SIGTERM",
    everySeconds: 5,
    inflict: async ({ fleet }, random) => {
      const server = await fleet.any(random);
      fleet.retire(server);
      if (server.url || random.bool(0.3)) server.child.kill("SIGTERM");
      else server.child.stdin.end();
      if (!(await within(GRACE_MS, server.exited))) server.child.kill("SIGKILL");
    },
  },
  {
    name: "full disk",
    everySeconds: 40,
    inflict: async ({ fleet }, random) => {
      const servers = fleet.ready;
      // With a little room, files and SQLite's journal are cut short rather than refused.
      await limitFileSize(servers, String(random.pick([0, 2_000, 30_000])));
      await sleep(OUTAGE_MS);
      await limitFileSize(servers, "unlimited");
    },
  },
  {
    name: "read-only output folder",
    everySeconds: 40,
    only: "embedded",
    inflict: async ({ setWeather }) => {
      setWeather({ readOnly: true });
      await sleep(OUTAGE_MS);
      setWeather({ readOnly: false });
    },
  },
  {
    name: "clock jumps ahead and back",
    everySeconds: 40,
    only: "embedded",
    inflict: async ({ setWeather }, _random, turn) => {
      setWeather({ clockAheadMs: JUMPS_MS.at(-1 - (turn % JUMPS_MS.length)) ?? 0 });
      await sleep(2 * OUTAGE_MS);
      setWeather({ clockAheadMs: 0 });
    },
  },
  {
    name: "PostgreSQL restarted",
    everySeconds: 40,
    only: "replicas",
    inflict: (_stage, _random, turn) => restartPostgres(turn % 2 === 0 ? "immediate" : "fast"),
  },
];

/** Resolves once every fault has been inflicted and has passed. Gives the names of those that cannot be had here. */
export async function disturbProcesses(stage: Stage, progress: Progress): Promise<string[]> {
  const { plan, fleet, faults } = stage;
  const { seconds } = plan;
  const canLimit = !(await execa("prlimit", ["--version"], { reject: false })).failed;
  const skipped = canLimit ? [] : ["full disk"];
  const killer = randomFor(plan, "kills");

  const scheduled = FAULTS.filter(
    ({ name, only }) => only !== (plan.replicas ? "embedded" : "replicas") && !skipped.includes(name),
  ).map(({ name, everySeconds, inflict }) => {
    const random = randomFor(plan, name);
    return spread({ times: Math.ceil(seconds / everySeconds), progress, random }, (turn) => {
      faults.process.add(name);
      return inflict(stage, random, turn);
    });
  });
  const killing = spread({ times: plan.kills, progress, random: killer }, async () => {
    const server = await fleet.any(killer);
    fleet.retire(server);
    server.child.kill("SIGKILL");
    faults.process.add("SIGKILL at a random moment");
  });
  await Promise.all([...scheduled, killing, armTripwires(stage, progress)]);
  return skipped;
}

async function armTripwires({ plan, setWeather }: Stage, progress: Progress): Promise<void> {
  const rounds = Math.ceil(plan.seconds / TRIPWIRE_ROUND_SECONDS);
  for (let round = 1; round <= rounds; round += 1) {
    await reach((round - 1) / rounds, progress);
    setWeather({ round });
  }
}

/** The kernel then refuses their writes, SQLite's too. A soft limit takes no privilege to set or lift. */
async function limitFileSize(servers: readonly Server[], bytes: string): Promise<void> {
  const living = servers.filter(({ child }) => child.exitCode === null && child.signalCode === null);
  await Promise.all(
    living.map(({ child }) =>
      execa("prlimit", [`--pid=${child.pid}`, `--fsize=${bytes}:`], { reject: false }),
    ),
  );
}
