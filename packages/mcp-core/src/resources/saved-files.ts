import { basename } from "node:path";
import type { Job, JobReport, SavedFile } from "@longhaul/contracts";
import type { Desk } from "@longhaul/job-engine";
import { mimeTypeOf } from "@longhaul/workflows/page";
import { fileUri } from "./uris.ts";

/** In base64 this stays under the 10 MiB at which the SDK's clients hang up. */
export const WHOLE_FILE_BYTES = 6_000_000;
/** In base64, under the 1 MB that Claude Desktop takes. A multiple of three, so that encoded pieces join. */
export const PIECE_BYTES = 600_000;

/** A saved file as a resource. */
export interface FileEntry {
  uri: string;
  name: string;
  mimeType: string;
  file: JobReport["files"][number];
  /** In a group, the member that made it. */
  job: Job;
}

/** Reports on those of the ids that are the caller's jobs, from the ledger alone. */
export async function reportsOn(ids: readonly string[], desk: Desk): Promise<JobReport[]> {
  return (await desk.check(ids, { ledgerOnly: true })).flatMap(({ report }) => report ?? []);
}

/** A group's own files, then its members', up to `most` of those that are wanted. A table of steps has only its first. */
export function entriesOf(
  report: JobReport,
  most = Infinity,
  isWanted = (_file: SavedFile): boolean => true,
): FileEntry[] {
  const members = report.members ?? report.steps?.flatMap(({ firstSaved }) => firstSaved) ?? [];
  const entries: FileEntry[] = [];
  for (const { job, files } of [report, ...members]) {
    if (entries.length >= most) break;
    for (const file of files) if (isWanted(file)) entries.push(entryOf(job, file));
  }
  return entries.slice(0, most);
}

/** A group's results table and its page, where they are not among its files. */
export function outputsOf({ job, files, table, page }: JobReport): FileEntry[] {
  return [table, page].flatMap((file) => (file && !files.includes(file) ? entryOf(job, file) : []));
}

export function entryOf(job: Job, file: FileEntry["file"]): FileEntry {
  const name = basename(file.path);
  return { uri: fileUri(job, file), name, mimeType: mimeTypeOf(name), file, job };
}

export function piecesOf({ bytes }: SavedFile): number {
  return Math.max(1, Math.ceil(bytes / PIECE_BYTES));
}
