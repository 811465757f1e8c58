import { copyFile, rm } from "node:fs/promises";
import { extname } from "node:path";
import type { HttpClient, Output } from "@longhaul/contracts";
import {
  type Destination,
  type Job,
  type SavedFile,
  sameDestination,
  scratchFolderOf,
} from "@longhaul/contracts";
import { extensionOf } from "./format.ts";
import { statFile } from "./local-store.ts";
import { fileName } from "./names.ts";
import { HEADER_BYTES, pixelsOf, writeSource } from "./output.ts";
import { readHead } from "./read-head.ts";
import { removeFile } from "./remove-file.ts";
import type { FileStore } from "./store.ts";

/** File systems round modification times, some to two seconds. */
const CLOCK_SLACK_MS = 2_000;

/** For each of a job's roles, a copy that still exists, preferably in the latest destination. */
export async function presentFiles(
  job: Job,
  store: Pick<FileStore, "stat">,
): Promise<Map<string, SavedFile | undefined>> {
  const found = await Promise.all(job.files.map(async ({ path }) => (await store.stat(path)) !== undefined));
  const byRole = new Map<string, SavedFile | undefined>();
  for (const [index, file] of job.files.entries()) {
    const best = byRole.get(file.role);
    const wanted = job.destinations.at(-1);
    const better = !best || !sameDestination(best.destination, wanted);
    byRole.set(file.role, found[index] && better ? file : best);
  }
  return byRole;
}

/**
 * Publishes the staged file that an earlier lease had named in the ledger, and removes any others it left.
 */
export async function clearStaging(job: Job, earlierLease: string, store: FileStore): Promise<void> {
  const named = job.files.at(-1);
  for (const destination of job.destinations) {
    const staged = await stagingPath(job, earlierLease, destination, store);
    const isWhole = named && sameDestination(named.destination, destination);
    if (isWhole && (await statFile(staged))?.bytes === named.bytes) await store.publish(staged, named.path);
    await removeFile(staged);
    await rm(scratchFolderOf(staged), { recursive: true, force: true });
  }
}

export interface SaverOptions {
  job: Job;
  lease: string;
  store: FileStore;
  http?: HttpClient;
  /** Puts a file's name in the ledger. Throws if the job is no longer ours. */
  recordName(file: SavedFile): Promise<void>;
}

/**
 * Saves one job's files, one after another: staged, checked, named in the ledger, and only then moved into
 * place. Whoever takes the job over finds the name, so a crash never saves a file twice.
 */
export class Saver {
  readonly #options: SaverOptions;
  readonly #files: SavedFile[];
  #turn: Promise<unknown> = Promise.resolve();

  constructor(options: SaverOptions) {
    this.#options = options;
    this.#files = [...options.job.files];
  }

  /** Returns the file's path in the latest destination. */
  save(output: Output): Promise<string> {
    const saved = this.#turn.then(() => this.#saveEverywhere(output));
    // A failure must not reject later saves: the next one may be the same file from a fresh link.
    this.#turn = saved.catch(() => undefined);
    return saved;
  }

  /** Copies the files that still exist to every destination. Returns false if some have been deleted. */
  async copyPresent(): Promise<boolean> {
    const files = [...(await presentFiles(this.#options.job, this.#options.store)).values()];
    for (const file of files) if (file) await this.save(this.#copyOf(file));
    return files.every((file) => file !== undefined);
  }

  async #saveEverywhere(output: Output): Promise<string> {
    const { job } = this.#options;
    // A purchase's result never changes, so any copy will do. A group's is made anew.
    const copies = job.kind === "purchase" ? await this.#present(output.role) : [];
    let last = copies[0];
    for (const destination of job.destinations) {
      const there = copies.find((copy) => sameDestination(copy.destination, destination));
      last = there ?? (await this.#saveIn(destination, last ? this.#copyOf(last) : output));
    }
    if (!last) throw new Error(`${job.id} has no destination`);
    return last.path;
  }

  #copyOf({ role, name, suffix, path }: SavedFile): Output {
    const write = async (to: string): Promise<void> =>
      copyFile(await this.#options.store.localPath(path), to);
    return { role, name, suffix, extension: extname(path).slice(1), write };
  }

  async #saveIn(destination: Destination, output: Output): Promise<SavedFile> {
    const { job, lease, store, http, recordName } = this.#options;
    const { role, suffix } = output;
    const name = job.rows?.find((row) => row.role === role)?.fileName ?? output.name;
    const staged = await stagingPath(job, lease, destination, store);
    try {
      await writeSource(output, staged, http);
      const written = await readHead(staged, HEADER_BYTES);
      const { head, bytes } = written;
      const extension = await extensionOf(output, written, http);
      const pixels = await pixelsOf(head, extension);

      for (let copy = 1; ; copy += 1) {
        const path = store.join(
          destination.folder,
          fileName(job, destination, { name, suffix, extension }, copy),
        );
        const replaces = await this.#ownVersionAt(path, role);
        const replace = replaces !== undefined;
        if (!replace && (await store.stat(path))) continue;
        const file = { role, name, suffix, path, bytes, pixels, destination, savedAt: Date.now(), replaces };
        await recordName(file);
        if (!(await store.publish(staged, path, { replace }))) {
          // An earlier lease holder that had recorded this name may publish the file at the last moment.
          if (!(await this.#ownVersionAt(path, role))) continue;
          await removeFile(staged);
        }
        this.#files.push(file);
        return file;
      }
    } catch (error) {
      await removeFile(staged);
      throw error;
    }
  }

  async #present(role: string): Promise<SavedFile[]> {
    const present: SavedFile[] = [];
    for (const file of this.#files.filter((candidate) => candidate.role === role)) {
      if (await this.#options.store.stat(file.path)) present.push(file);
    }
    return present;
  }

  /** The version that we saved at this path. Undefined if there is none, or the user has changed it. */
  async #ownVersionAt(path: string, role: string): Promise<SavedFile["replaces"]> {
    const ours = this.#files.findLast((file) => file.path === path && file.role === role);
    const found = ours && (await this.#options.store.stat(path));
    if (!found) return undefined;
    // A purchase's file is saved only where it was missing a moment ago, so nobody has edited it.
    const isPurchase = this.#options.job.kind === "purchase";
    const version = [ours, ours.replaces].find(
      (each) =>
        each?.bytes === found.bytes && (isPurchase || found.modifiedAt <= each.savedAt + CLOCK_SLACK_MS),
    );
    return version && { bytes: version.bytes, savedAt: version.savedAt };
  }
}

function stagingPath(job: Job, lease: string, { folder }: Destination, store: FileStore): Promise<string> {
  return store.stagingPath(folder, `${job.id}-${lease}`);
}
