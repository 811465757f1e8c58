import type { Job } from "@longhaul/contracts";
import { COST_BASES, hasEnded, JOB_STATES, type JobReport, type JobState } from "@longhaul/contracts";
import { sumBy } from "es-toolkit";
import { z } from "zod";
import { isRepeatFree } from "./advice.ts";
import { pageOf } from "./reply.ts";
import { type StepsView, viewSteps } from "./steps.ts";
import { describeWaiting, viewWaiting, waitingSchema } from "./waiting.ts";
import { excerpt, formatAge, plural } from "./words.ts";

/** A job with more files than this gives the number of the rest. */
const FILES_SHOWN = 20;
/** A table of steps names all its files in its results table. */
const FILES_OF_A_TABLE = 1;
/** Links are long, so fewer files are shown with them. */
const LINK_CHARACTERS = 5_000;
const MESSAGE_CHARACTERS = 700;
/** Providers aim to finish within a day, and let work expire after two. */
const STALL_MS = 24 * 60 * 60 * 1000;

export const costSchema = z.object({
  usd: z.number().optional(),
  sats: z.number().optional(),
  basis: z.enum(COST_BASES),
});

export const countsSchema = z.record(z.string(), z.number());

/** The shape that every server gives a job. */
export const jobViewSchema = z.object({
  id: z.string(),
  state: z.enum(JOB_STATES),
  files: z.array(z.string()),
  links: z.array(z.string()).optional(),
  more_files: z.number().optional(),
  results_table: z.string().optional(),
  results_page: z.string().optional(),
  row: z.number().optional(),
  key: z.string().optional(),
  error: z.string().optional(),
  note: z.string().optional(),
  waiting: waitingSchema.optional(),
  notices: z.array(z.string()).optional(),
  progress: z.number().optional(),
  cost: costSchema.optional(),
  counts: countsSchema.optional(),
  provider_id: z.string().optional(),
  label: z.string().optional(),
  model: z.string().optional(),
  server: z.string().optional(),
  age: z.string().optional(),
});

/** The schema leaves out what few replies have, since every tool of every server would have to list it. */
export type JobView = z.output<typeof jobViewSchema> & StepsView & HistoryView;

type HistoryView = {
  project?: string;
  request?: unknown;
  /** The path of a request that is too long for a reply, or the link to it. */
  request_file?: string;
  matches?: JobView[];
};

/** The minimal view of a job, for long lists. */
export function viewJob(report: JobReport, now: number): JobView {
  const { job, cost, counts, steps, request } = report;
  const note = noteOn(report, now);
  return {
    id: job.id,
    state: stateOf(report),
    ...viewFiles(report, steps ? FILES_OF_A_TABLE : FILES_SHOWN),
    results_table: report.table?.path,
    results_page: report.page?.path,
    error: job.error && excerpt(job.error, MESSAGE_CHARACTERS),
    note: note && excerpt(note, MESSAGE_CHARACTERS),
    waiting: report.waiting && viewWaiting(report.waiting),
    progress: hasEnded(job) ? undefined : progressOf(report),
    cost,
    counts: counts && { ...counts },
    ...(steps && viewSteps(steps)),
    ...(request &&
      ("value" in request ? { request: request.value } : { request_file: request.link ?? request.path })),
  };
}

/** Adds the details that a person needs to recognise the job. */
export function viewJobInFull(report: JobReport, now: number): JobView {
  const { job, elsewhere } = report;
  const start = startOf(report);
  return {
    ...viewJob(report, now),
    provider_id: job.handle?.id,
    label: elsewhere ? undefined : excerpt(job.label, 80),
    model: job.model || undefined,
    project: job.project,
    age: start === undefined ? undefined : formatAge(now - start),
  };
}

/** The first files, each with its link where they have links, and the number of the rest. */
export function viewFiles(report: JobReport, most: number): Pick<JobView, "files" | "links" | "more_files"> {
  const first = firstFiles(report, most);
  const shown = pageOf(
    first.map(({ link }) => link ?? ""),
    undefined,
    LINK_CHARACTERS,
  ).items;
  return {
    files: first.slice(0, shown.length).map(({ path }) => path),
    links: shown.some(Boolean) ? shown : undefined,
    more_files: countFiles(report) - shown.length || undefined,
  };
}

/** All of them, except for a table of steps, whose results table lists the rest. */
export function filesOf(report: JobReport): string[] {
  return firstFiles(report, Infinity).map(({ path }) => path);
}

/** A group's own files, then its members'. Of a table's steps the last comes first, since the others lead up to it. */
function firstFiles({ files, members = [], steps }: JobReport, most: number): JobReport["files"] {
  const first = [...files];
  for (const holder of steps?.toReversed().flatMap(({ firstSaved }) => firstSaved) ?? members) {
    if (first.length >= most) break;
    first.push(...holder.files);
  }
  return first.slice(0, most);
}

export function countFiles({ files, members = [], steps = [] }: JobReport): number {
  return (
    files.length + sumBy(members, (member) => member.files.length) + sumBy(steps, (step) => step.fileCount)
  );
}

/** A group shows as queued until one of its members has been sent. */
function stateOf({ job, members }: JobReport): JobState {
  if (job.state === "collecting" && job.units === 0) return "queued";
  return job.state === "running" && members?.every((member) => member.job.state === "queued")
    ? "queued"
    : job.state;
}

function progressOf({ job, counts }: JobReport): number | undefined {
  return counts?.total ? Math.floor((100 * (counts.total - counts.pending)) / counts.total) : job.progress;
}

function noteOn(report: JobReport, now: number): string | undefined {
  const { job, lacks, waiting, elsewhere, filesUnchecked, members = [] } = report;
  const deleted = members.reduce((count, member) => count + member.deletedFiles, report.deletedFiles);
  const waited = longestWait(report, now);
  const isRunningWith = (cancel: Job["cancel"]): boolean =>
    purchasesIn(report).some((each) => each.job.state === "running" && each.job.cancel === cancel);
  const notes = [
    elsewhere && "Made elsewhere and not saved; waiting on it saves it.",
    job.state === "unknown" && "It may have been billed, and is never sent again.",
    job.state === "collecting" &&
      (job.units === 0
        ? "Its rows are being read. Nothing has been bought yet."
        : job.kind === "group"
          ? "Its results so far are being put together."
          : "Generated, but not yet saved."),
    job.reuse && !hasEnded(job) && "Another order holds this row, so its result is copied from there.",
    isRunningWith("sent") && !isRunningWith("requested") && "The provider has been asked to stop it.",
    isRunningWith("requested") &&
      "The cancel is recorded, but the provider has not been told yet, and may still finish and bill it.",
    job.attention,
    waiting && describeWaiting(waiting, now),
    lacks?.reason === "settings" &&
      `Shown from the ledger: this process needs ${lacks.variables.join(" and ")} to follow it.`,
    lacks?.reason === "key" &&
      `It needs a process with the ${lacks.variables[0]} that admitted it: set that key again, or cancel it.`,
    waited > STALL_MS && `Stalled: unfinished after ${formatAge(waited)}. It is never resubmitted by itself.`,
    filesUnchecked && "The file store did not answer, so its files are listed as they were saved.",
    deleted > 0 &&
      `${plural(deleted, "saved file")} since deleted; repeating the request ${isRepeatFree(report, now) ? "fetches it again where possible" : "now buys it again"}.`,
  ];
  return notes.filter(Boolean).join(" ") || undefined;
}

/** When the job started. Undefined for work made elsewhere whose provider gives no time. */
export function startOf({ job, members = [] }: JobReport): number | undefined {
  let first = Math.min(job.createdAt || Infinity, job.startedAt || Infinity);
  for (const member of members) first = Math.min(first, member.job.startedAt || Infinity);
  return first === Infinity ? undefined : first;
}

/** How long the provider has had the oldest unfinished request. A retry counts from its own start. */
function longestWait(report: JobReport, now: number): number {
  return purchasesIn(report)
    .filter(({ job }) => job.state === "running")
    .reduce((longest, { job }) => Math.max(longest, now - ((job.startedAt ?? job.createdAt) || now)), 0);
}

/** A group's members, a table's samples of them, or else the job itself. */
export function purchasesIn(report: JobReport): readonly JobReport[] {
  return report.members ?? report.samples ?? [report];
}
