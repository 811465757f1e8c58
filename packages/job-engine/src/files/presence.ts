import { basename, dirname } from "node:path";
import type { SavedFile } from "@longhaul/contracts";
import pTimeout from "p-timeout";
import type { FileStore } from "./store.ts";

/** Fewer files than this are asked about one by one, since their folder may hold any number of others. */
const WORTH_A_LISTING = 20;

/** Files in the form in which they are checked, which is made once for files that are checked again and again. */
export type FileSet = { path: string; folder: string; name: string }[];

export function fileSetOf(files: readonly SavedFile[]): FileSet {
  const folders = new Map<string, string>();
  return files.map(({ path }) => {
    const folder = folders.get(dirname(path)) ?? dirname(path);
    folders.set(folder, folder);
    return { path, folder, name: basename(path) };
  });
}

/** Finds out which saved files are gone, reading each folder once. It serves one report. */
export class Presence {
  readonly #store: FileStore;
  readonly #folders = new Map<string, Set<string>>();
  #patienceMs: number | undefined;
  /** The store failed or took too long, and every file since has been assumed to exist. */
  isUnchecked = false;

  /** Without `patienceMs`, it waits for the store however long that takes, and passes its failures on. */
  constructor(store: FileStore, patienceMs?: number) {
    this.#store = store;
    this.#patienceMs = patienceMs;
  }

  /** The paths of those that do not exist. */
  async missing(files: FileSet): Promise<string[]> {
    if (this.isUnchecked || files.length === 0) return [];
    if (this.#patienceMs === undefined) return this.#check(files);
    const startedAt = performance.now();
    try {
      return await pTimeout(this.#check(files), { milliseconds: Math.max(1, this.#patienceMs) });
    } catch {
      this.isUnchecked = true;
      return [];
    } finally {
      this.#patienceMs -= performance.now() - startedAt;
    }
  }

  async #check(files: FileSet): Promise<string[]> {
    if (files.length >= WORTH_A_LISTING) {
      for (const { folder } of files)
        if (!this.#folders.has(folder)) this.#folders.set(folder, new Set(await this.#store.names?.(folder)));
    }
    // A file may be newer than the listing, or be listed in another spelling.
    const unlisted = files.filter(({ folder, name }) => !this.#folders.get(folder)?.has(name));
    const found = await Promise.all(unlisted.map(({ path }) => this.#store.stat(path)));
    return unlisted.filter((_file, at) => !found[at]).map(({ path }) => path);
  }
}

/** Stands in for a store in which every saved file exists, except these. */
export function storeLacking(missing: readonly string[]): Pick<FileStore, "stat"> {
  const gone = new Set(missing);
  return { stat: async (path) => (gone.has(path) ? undefined : { bytes: 0, modifiedAt: 0 }) };
}
