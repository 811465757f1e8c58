import { randomUUID } from "node:crypto";
import { dirname } from "node:path";
import { removeFile } from "./remove-file.ts";

/**
 * The store is unavailable. Not a `LonghaulError`, which would end the job: it is retried, like a full disk.
 */
export class StoreError extends Error {}

export interface FileInfo {
  bytes: number;
  modifiedAt: number;
}

/** Where results and working copies live. Files are written on this machine first, then published whole. */
export interface FileStore {
  /** Holds snapshots of inputs, uploads, and replies that could not be fetched again. */
  readonly workFolder: string;
  /** Takes the place of the output folder, where the store is not this machine's disk. */
  readonly resultsFolder?: string;
  join(folder: string, ...names: string[]): string;
  /** Throws unless files can be published in `folder`. */
  probe(folder: string): Promise<void>;
  /** A path on this machine at which to write a file that will be published in `folder`. */
  stagingPath(folder: string, name: string): Promise<string>;
  /**
   * Moves a staged file into place. If the path is taken and `replace` is not set, keeps both files and
   * returns false.
   */
  publish(staged: string, path: string, options?: { replace?: boolean }): Promise<boolean>;
  stat(path: string): Promise<FileInfo | undefined>;
  /** The names in a folder, where reading them costs less than asking about each file. */
  names?(folder: string): Promise<string[]>;
  /** Every file below a folder. */
  list(folder: string): AsyncIterable<{ path: string; modifiedAt: number }>;
  /** Where the file can be read on this machine, under its own name. */
  localPath(path: string): Promise<string>;
  /** An expiring link to a file that the store serves itself. */
  link?(path: string, seconds: number): Promise<string | undefined>;
  remove(path: string): Promise<void>;
}

/** Calls `use` with a staging path for `folder`, and afterwards removes any file left at it. */
export async function withStaged<Result>(
  store: FileStore,
  folder: string,
  use: (staged: string) => Promise<Result>,
): Promise<Result> {
  const staged = await store.stagingPath(folder, randomUUID());
  return use(staged).finally(() => removeFile(staged));
}

/** Has `write` fill a file on this machine, and publishes that at `path` in place of whatever is there. */
export async function putFile(
  store: FileStore,
  path: string,
  write: (staged: string) => Promise<unknown>,
): Promise<void> {
  const staged = await store.stagingPath(dirname(path), randomUUID());
  try {
    await write(staged);
    await store.publish(staged, path, { replace: true });
  } catch (error) {
    await removeFile(staged);
    throw error;
  }
}
