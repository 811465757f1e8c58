import { createHash, randomUUID } from "node:crypto";
import { readdir, rm, stat, utimes, writeFile } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import pLimit from "p-limit";
import type { Bucket } from "./bucket.ts";
import { localStore, statFile } from "./local-store.ts";
import { removeFile } from "./remove-file.ts";
import { sharedProbe } from "./shared-probe.ts";
import { type FileInfo, type FileStore, putFile, StoreError, withStaged } from "./store.ts";

const STATS_AT_ONCE = 32;
const PROBE_HOLDS_MS = 5_000;
/** A local copy is deleted once it has been unused for this long. */
const SCRATCH_MS = 2 * 60 * 60_000;

/**
 * Keeps files in a bucket, under paths such as `s3://bucket/prefix/name`. This machine holds only scratch
 * copies. Any other path is on this machine's disk, as those of jobs made before the bucket was set are.
 */
export class S3Store implements FileStore {
  readonly workFolder: string;
  readonly resultsFolder: string;
  readonly #bucket: Bucket;
  readonly #root: string;
  readonly #scratch: string;
  readonly #disk: FileStore;
  readonly #limit = pLimit(STATS_AT_ONCE);
  readonly #probe = sharedProbe(() => this.#probeBucket(), PROBE_HOLDS_MS);
  /** Its own, since a store may have writers of one key wait seconds for each other. A sweep removes it in time. */
  readonly #probeName = `probe-${randomUUID()}`;
  readonly #downloads = new Map<string, Promise<void>>();
  #tidiedAt = -Infinity;
  #keepsExisting = false;

  constructor(bucket: Bucket, scratchFolder: string) {
    this.#bucket = bucket;
    this.#root = `s3://${bucket.name}/`;
    this.#scratch = scratchFolder;
    this.#disk = localStore(scratchFolder);
    this.workFolder = this.#root + [...bucket.prefix, "work"].join("/");
    this.resultsFolder = this.#root + [...bucket.prefix, "results"].join("/");
  }

  join(folder: string, ...names: string[]): string {
    return this.#keyOf(folder) ? [folder, ...names].join("/") : join(folder, ...names);
  }

  probe(folder: string): Promise<void> {
    return this.#keyOf(folder) ? this.#probe(this.workFolder) : this.#disk.probe(folder);
  }

  async #probeBucket(): Promise<void> {
    const path = this.join(this.workFolder, this.#probeName);
    await putFile(this, path, (staged) => writeFile(staged, "probe"));
    this.#keepsExisting ||= await withStaged(this, this.workFolder, async (staged) => {
      await writeFile(staged, "probe");
      return !(await this.publish(staged, path));
    });
    if (!this.#keepsExisting)
      throw new StoreError("The store ignores If-None-Match, so one result could overwrite another");
  }

  async stagingPath(folder: string, name: string): Promise<string> {
    if (!this.#keyOf(folder)) return this.#disk.stagingPath(folder, name);
    await this.#tidy();
    return this.#disk.stagingPath(this.#scratch, `${digest(folder)}-${name}`);
  }

  async publish(staged: string, path: string, { replace = false } = {}): Promise<boolean> {
    const key = this.#keyOf(path);
    if (!key) return this.#disk.publish(staged, path, { replace });
    const published = await this.#bucket.put(key, staged, replace);
    if (published) await removeFile(staged);
    return published;
  }

  stat(path: string): Promise<FileInfo | undefined> {
    const key = this.#keyOf(path);
    return key ? this.#limit(() => this.#bucket.stat(key)) : this.#disk.stat(path);
  }

  async *list(folder: string): AsyncIterable<{ path: string; modifiedAt: number }> {
    const prefix = this.#keyOf(folder);
    if (!prefix) return yield* this.#disk.list(folder);
    for await (const { key, modifiedAt } of this.#bucket.list(`${prefix}/`))
      yield { path: this.#root + key, modifiedAt };
  }

  async localPath(path: string): Promise<string> {
    const key = this.#keyOf(path);
    if (!key) return path;
    const found = await this.#bucket.stat(key);
    if (!found) throw new Error(`${path} is gone`);
    await this.#tidy();

    const copy = join(this.#scratch, digest(`${found.version} ${key}`), basename(key));
    const download = this.#downloads.get(copy) ?? this.#copy(key, found, copy);
    this.#downloads.set(copy, download);
    await download.finally(() => this.#downloads.delete(copy));
    return copy;
  }

  async link(path: string, seconds: number): Promise<string | undefined> {
    const key = this.#keyOf(path);
    return key && this.#bucket.link(key, seconds);
  }

  remove(path: string): Promise<void> {
    const key = this.#keyOf(path);
    return key ? this.#bucket.remove(key) : this.#disk.remove(path);
  }

  async #copy(key: string, { bytes }: FileInfo, copy: string): Promise<void> {
    if (await statFile(copy)) return utimes(dirname(copy), new Date(), new Date());
    await putFile(this.#disk, copy, (staged) =>
      bytes === 0 ? writeFile(staged, "") : this.#bucket.download(key, staged),
    );
  }

  async #tidy(): Promise<void> {
    if (performance.now() - this.#tidiedAt < SCRATCH_MS / 10) return;
    this.#tidiedAt = performance.now();
    for (const name of await readdir(this.#scratch).catch(() => [])) {
      const path = join(this.#scratch, name);
      const usedAt = (await stat(path).catch(() => undefined))?.mtimeMs ?? Infinity;
      if (usedAt < Date.now() - SCRATCH_MS) await rm(path, { recursive: true, force: true });
    }
  }

  #keyOf(path: string): string | undefined {
    return path.startsWith(this.#root) ? path.slice(this.#root.length) : undefined;
  }
}

function digest(text: string): string {
  return createHash("sha256").update(text).digest("hex").slice(0, 32);
}
