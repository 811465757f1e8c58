import type { JobReport, JobState } from "@longhaul/contracts";
import { type Reply, type SpendingResult, spendingReply } from "@longhaul/formatters";
import type { Desk } from "@longhaul/job-engine";
import { MOST_IDS } from "./arguments.ts";

const HOUR_MS = 60 * 60 * 1000;
const UNFINISHED: readonly JobState[] = ["awaiting_payment", "queued", "submitting", "running", "collecting"];

export async function unfinishedJobs(desk: Desk): Promise<JobReport[]> {
  return (await desk.list({ states: UNFINISHED, limit: MOST_IDS })).reports;
}

export function hoursAgo(hours: number | undefined): number | undefined {
  return hours === undefined ? undefined : Date.now() - hours * HOUR_MS;
}

export async function describeSpending(desk: Desk, hours = 24): Promise<Reply<SpendingResult>> {
  return spendingReply(hours, await desk.spending(hours * HOUR_MS), await desk.spending());
}
