import { setTimeout as sleep } from "node:timers/promises";
import { describeRunner, plural } from "@longhaul/formatters";
import { listRunners, stopRunners } from "@longhaul/job-engine";
import { unfinishedJobs } from "../jobs/overview.ts";
import { operatorDesk } from "../runtime.ts";
import type { Command } from "../server-definition.ts";

const LOOK_EVERY_MS = 100;

export const stopCommand: Command = {
  name: "stop",
  summary: "End the background runners, once the requests that they have paid for are answered",
  run: async ({ stopped }, runtime) => {
    const { home } = runtime.settings;
    const runners = stopRunners(home);
    if (runners.length === 0) {
      console.log("No background runner is running.");
      return 0;
    }
    for (const runner of runners) console.log(`Stopping ${describeRunner(runner, Date.now())}`);
    console.log("Each first waits for the answers to its paid requests. Ctrl-C leaves them to it.");

    const asked = new Set(runners.map(({ pid }) => pid));
    while (listRunners(home).some(({ pid }) => asked.has(pid))) {
      if (stopped.aborted) return 1;
      await sleep(LOOK_EVERY_MS);
    }
    console.log("Stopped.");
    const { length } = await unfinishedJobs(operatorDesk(runtime, stopped));
    if (length > 0) {
      console.log(
        `${plural(length, "unfinished job")} will go on when a server next starts or is asked about a job. To drop one, run mcp-jobs cancel <id>.`,
      );
    }
    return 0;
  },
};
