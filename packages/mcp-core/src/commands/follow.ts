import { setTimeout as sleep } from "node:timers/promises";
import { endsWait, explain, isSettled, type JobReport } from "@longhaul/contracts";
import { jobLogLine } from "@longhaul/formatters";
import type { Desk } from "@longhaul/job-engine";
import { MOST_IDS } from "../jobs/arguments.ts";
import { unfinishedJobs } from "../jobs/overview.ts";
import { operatorDesk } from "../runtime.ts";
import type { CommandInput, Runtime } from "../server-definition.ts";

const SHORTEST_PAUSE_MS = 500;
/** Reading large batches is slow, so each pause is this many times as long as the read, to leave the runner time. */
const PAUSE_PER_LOOK = 5;

export const FOLLOW_OPTIONS = { "until-done": { type: "boolean" } } as const;

/** Runs jobs until stopped. `show` gets the unfinished jobs, and those that ended since its last call. */
export async function follow(
  { values, stopped }: CommandInput,
  runtime: Runtime,
  show: (reports: JobReport[]) => void,
): Promise<void> {
  const desk = operatorDesk(runtime, stopped);
  let since = Date.now();
  let lookedAt = performance.now();
  let reports = await unfinishedJobs(desk);
  runtime.engine.start();
  while (!stopped.aborted) {
    show(reports);
    if (values["until-done"] && reports.every(({ job, lacks }) => endsWait(job) || lacks)) return;
    const pauseMs = Math.max(SHORTEST_PAUSE_MS, PAUSE_PER_LOOK * (performance.now() - lookedAt));
    await sleep(pauseMs, undefined, { signal: stopped }).catch(() => undefined);
    const now = Date.now();
    lookedAt = performance.now();
    try {
      reports = await lookAgain(desk, reports, since);
      since = now;
    } catch (error) {
      runtime.log.warn("The ledger could not be read", { reason: explain(error) });
    }
  }
}

async function lookAgain(desk: Desk, before: readonly JobReport[], since: number): Promise<JobReport[]> {
  // A quick job can come and go between two looks.
  const { reports: recent } = await desk.list({ createdAfter: since, limit: MOST_IDS });
  const current = new Map([...recent, ...(await unfinishedJobs(desk))].map((each) => [each.job.id, each]));
  for (const { job } of before)
    if (!isSettled(job) && !current.has(job.id)) current.set(job.id, await desk.get(job.id));
  return [...current.values()];
}

/** Makes a `show` that prints a line for each job whose state has changed. */
export function changeLog(): (reports: JobReport[]) => void {
  let states = new Map<string, string>();
  return (reports) => {
    const now = new Date();
    for (const report of reports.filter(({ job }) => states.get(job.id) !== job.state))
      console.log(`${now.toISOString()} ${jobLogLine(report, now.getTime())}`);
    states = new Map(reports.map(({ job }) => [job.id, job.state]));
  };
}
