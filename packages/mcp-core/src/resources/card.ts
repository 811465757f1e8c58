import { hasEnded, isSettled, type Job, type JobReport, type RowResult } from "@longhaul/contracts";
import { countFiles, excerpt, formatCost, formatCounts, viewJobInFull } from "@longhaul/formatters";
import type { Card, CardFile } from "@longhaul/gallery";
import { captionsOf, kindOf } from "@longhaul/workflows/page";
import { z } from "zod";
import type { Runtime } from "../server-definition.ts";
import { entriesOf, type FileEntry, outputsOf, piecesOf } from "./saved-files.ts";
import { cancelCall, redoCall } from "./tool-calls.ts";

/** These limits keep one read of cards under 1 MB. */
const MAX_FILES = 60;
const MAX_MESSAGES = 3;
const MESSAGE_CHARACTERS = 400;
const KEY_CHARACTERS = 40;

/** What a Lightning service leaves in a job's facts when it fails after payment. */
const unclaimedRefund = z.object({
  lnurl_withdraw: z.string(),
  refund_amount: z.number().optional(),
  claimBy: z.string(),
  status: z.literal("pending").optional(),
});

export function cardOf(report: JobReport, runtime: Runtime): Card {
  const { job, steps, members = report.samples ?? [], counts: tally } = report;
  // A table's report has only its first results and failures, and the view reads its rows a page at a time.
  const rows =
    report.rows ??
    steps?.flatMap((step) => [...step.firstSaved, ...step.firstFailures]).sort((a, b) => a.number - b.number);
  const { state, progress, cost, counts, model, note } = viewJobInFull(report, Date.now());
  const jobs = [job, ...members.map((member) => member.job)];
  const entries = entriesOf(report, MAX_FILES);
  const captionOf = captioner(rows ?? []);
  const refund = refundOf(job);
  // A group in which nothing succeeded repeats the error of a row.
  const ownError = [...(rows ?? []), ...members.map((member) => member.job)].some(
    ({ error }) => rows && error === job.error,
  )
    ? undefined
    : job.error;
  return {
    id: job.id,
    state,
    live: !isSettled(job),
    label: job.label,
    model,
    createdAt: job.createdAt,
    progress,
    cost: cost && formatCost(cost),
    counts: counts && formatCounts(counts),
    errors: distinctMessages(rows ? [ownError, ...errorsIn(rows)] : jobs.map(({ error }) => error)),
    notes: distinctMessages([note, ...jobs.map((each) => (refund ? undefined : lastWord(each)))]),
    files: entries.map((entry) => cardFile(entry, captionOf(entry))),
    moreFiles: countFiles(report) - entries.length || undefined,
    outputs: outputsOf(report).map((entry) => cardFile(entry, job.label)),
    payment: jobs.find((each) => each.state === "awaiting_payment")?.payment,
    refund,
    cancel: jobs.some(canBeStopped) ? cancelCall(job, runtime) : undefined,
    ...(rows &&
      tally && {
        rows: {
          round: job.round,
          succeeded: tally.succeeded,
          unsuccessful: tally.total - tally.succeeded - tally.pending,
          error: ownError && excerpt(ownError, MESSAGE_CHARACTERS),
        },
        redo: redoCall(job, runtime),
      }),
  };
}

function canBeStopped(job: Job): boolean {
  return job.kind === "purchase" && !hasEnded(job) && job.state !== "collecting" && !job.cancel;
}

/** A job's last notice says why the provider declined a cancel, or what became of a payment that bought nothing. */
function lastWord({ cancel, payment, state, notices }: Job): string | undefined {
  return cancel === "declined" || (payment && state === "failed") ? notices.at(-1) : undefined;
}

function refundOf({ facts }: Job): Card["refund"] {
  const { data } = unclaimedRefund.safeParse(facts.refund);
  return data && { link: data.lnurl_withdraw, sats: data.refund_amount, claimBy: data.claimBy };
}

/** The first errors that are not just the effect of another, each with its row's name. */
function errorsIn(rows: readonly RowResult[]): string[] {
  const failed = rows.filter(({ error, blocked }) => error && !blocked);
  return failed.slice(0, MAX_MESSAGES).map((row) => `${nameOf(row)}: ${row.error}`);
}

/** One purchase may hold many rows, so a file's caption comes from its row where it has one. */
function captioner(rows: readonly RowResult[]): (entry: FileEntry) => string {
  const wordsOf = captionsOf(rows);
  return ({ file, job }) => {
    const row = rows.find(({ files }) => files.some(({ path }) => path === file.path));
    return row ? [nameOf(row), wordsOf(row)].filter(Boolean).join(": ") : job.label;
  };
}

function nameOf({ number, key, step }: RowResult): string {
  return `${key ? excerpt(key, KEY_CHARACTERS) : `Row ${number}`}${step ? `, ${step}` : ""}`;
}

function cardFile({ uri, name, mimeType, file }: FileEntry, caption: string): CardFile {
  const { path, bytes, savedAt } = file;
  return { uri, name, path, kind: kindOf(name), mimeType, bytes, pieces: piecesOf(file), caption, savedAt };
}

function distinctMessages(texts: readonly (string | undefined)[]): string[] {
  const distinct = [...new Set(texts)].filter((text) => text !== undefined);
  return distinct.slice(0, MAX_MESSAGES).map((text) => excerpt(text, MESSAGE_CHARACTERS));
}
