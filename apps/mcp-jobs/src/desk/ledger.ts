import { type JobReport, type JobState, LonghaulError } from "@longhaul/contracts";
import { type Reply, type SpendingResult, spendingReply } from "@longhaul/formatters";
import type { Desk } from "@longhaul/job-engine";
import { MOST_IDS } from "@longhaul/mcp-core";

const HOUR_MS = 60 * 60 * 1000;
const UNFINISHED: readonly JobState[] = ["awaiting_payment", "queued", "submitting", "running", "collecting"];
const SERVERS = ["mcp-sora", "mcp-hailuo", "mcp-imagen-batch", "mcp-gemini-batch", "mcp-jobs"];

export async function unfinishedJobs(desk: Desk): Promise<JobReport[]> {
  return (await desk.list({ states: UNFINISHED, limit: MOST_IDS })).reports;
}

export function hoursAgo(hours: number | undefined): number | undefined {
  return hours === undefined ? undefined : Date.now() - hours * HOUR_MS;
}

/** A misspelt server must not pass for one that has no jobs. */
export function serverNamed(name: string | undefined): string | undefined {
  if (name === undefined) return undefined;
  const wanted = name.trim().toLowerCase();
  const server = SERVERS.find((candidate) => candidate === wanted || candidate === `mcp-${wanted}`);
  if (server) return server;
  throw new LonghaulError(`There is no server ${JSON.stringify(name)}`, {
    remedy: `The servers are ${SERVERS.join(", ")}`,
  });
}

export async function describeSpending(desk: Desk, hours = 24): Promise<Reply<SpendingResult>> {
  return spendingReply(hours, await desk.spending(hours * HOUR_MS), await desk.spending());
}
