import { setTimeout as sleep } from "node:timers/promises";
import { endsWait, explain, isSettled, type JobReport } from "@longhaul/contracts";
import { jobLogLine } from "@longhaul/formatters";
import type { Desk } from "@longhaul/job-engine";
import { type CommandInput, MOST_IDS, operatorDesk, type Runtime } from "@longhaul/mcp-core";
import { unfinishedJobs } from "../desk/ledger.ts";

const SHORTEST_PAUSE_MS = 500;
/** A look at large batches takes a while, and must leave the runner most of the time. */
const PAUSE_PER_LOOK = 5;

export const FOLLOW_OPTIONS = { "until-done": { type: "boolean" } } as const;

/** Works on the ledger's jobs until stopped. Each look shows what is unfinished, and what has settled since the last. */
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
