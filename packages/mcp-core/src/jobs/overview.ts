import {
  DAY_MS,
  type Grouping,
  type JobReport,
  type JobState,
  LonghaulError,
  readPeriod,
} from "@longhaul/contracts";
import { plural, type Reply, type SpendingResult, spendingReply } from "@longhaul/formatters";
import type { Desk, JobFilter } from "@longhaul/job-engine";
import { type HistoryArguments, MOST_IDS } from "./arguments.ts";

const HOUR_MS = 60 * 60 * 1000;
const PROJECTS_SHOWN = 10;
const UNFINISHED: readonly JobState[] = ["awaiting_payment", "queued", "submitting", "running", "collecting"];

export async function unfinishedJobs(desk: Desk): Promise<JobReport[]> {
  return (await desk.list({ states: UNFINISHED, limit: MOST_IDS })).reports;
}

export function hoursAgo(hours: number | undefined): number | undefined {
  return hours === undefined ? undefined : Date.now() - hours * HOUR_MS;
}

/** The filter for the jobs of a project that were ordered within these dates and hours. */
export function historyFilter(
  { project, ...dates }: HistoryArguments,
  hours?: number,
): Pick<JobFilter, "project" | "createdAfter" | "createdBefore"> {
  const { since, until } = readPeriod(dates);
  const starts = [since === undefined ? undefined : since - 1, hoursAgo(hours)].filter(
    (each) => each !== undefined,
  );
  return { project, createdAfter: starts.length > 0 ? Math.max(...starts) : undefined, createdBefore: until };
}

export interface SpendingOptions extends HistoryArguments {
  groupBy?: Grouping;
}

/** Without hours it covers the dates, or all of a project's time, or else the last 24 hours. */
export async function describeSpending(
  desk: Desk,
  hours?: number,
  { project, groupBy: by, ...dates }: SpendingOptions = {},
): Promise<Reply<SpendingResult>> {
  const hasDates = Boolean(dates.since || dates.until);
  if (hasDates && hours !== undefined) throw new LonghaulError("Give either hours, or since and until");
  const window = hours ?? (hasDates || project ? undefined : 24);
  const { since = hoursAgo(window) ?? 0, until } = readPeriod(dates);
  const period = await desk.spending({ since, until, project, by });
  const needsDay = period.capUsd !== undefined && (window !== 24 || project);
  const scope = [
    project && `for the project ${JSON.stringify(project)}`,
    window !== undefined && `in the last ${plural(window, "hour")}`,
    dates.since && `from ${dates.since}`,
    dates.until && `to the end of ${dates.until}`,
  ];
  const reply = spendingReply(
    window ?? Math.max(0, Math.round(((until ?? Date.now()) - since) / HOUR_MS)),
    period,
    needsDay ? await desk.spending(DAY_MS) : period,
    scope.filter(Boolean).join(" "),
  );
  return project && period.rows.length === 0
    ? { ...reply, text: `${reply.text}\n${await knownProjects(desk)}` }
    : reply;
}

/** A half-remembered name would otherwise read as nothing spent. */
async function knownProjects(desk: Desk): Promise<string> {
  const { groups = [] } = await desk.spending({ since: 0, by: "project" });
  const names = groups.flatMap(({ name }) => (name ? JSON.stringify(name) : [])).slice(0, PROJECTS_SHOWN);
  return names.length > 0
    ? `Projects with spending include ${names.join(", ")}.`
    : "No project has any spending.";
}
