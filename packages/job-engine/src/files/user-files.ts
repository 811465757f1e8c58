import { randomUUID } from "node:crypto";
import { rm, stat, writeFile } from "node:fs/promises";
import { basename, parse } from "node:path";
import type { HttpClient } from "@longhaul/http-client";
import { errorCode, explain, LonghaulError } from "../errors.ts";
import type { SavedFile } from "../job/job.ts";
import type { Inputs, Snapshot } from "./inputs.ts";
import { legalName } from "./names.ts";
import type { Content } from "./output.ts";
import { type PathRules, resolvePath } from "./paths.ts";
import type { FileStore } from "./store.ts";

export interface SnapshotOptions {
  maxBytes: number;
  /** Fetches a URL. It is the provider's client, which decides whether private addresses may be reached. */
  http?: HttpClient;
}

export function isWebUrl(source: string): boolean {
  return /^https?:\/\//i.test(source);
}

export function formatBytes(bytes: number): string {
  if (bytes < 1e6) return `${Math.ceil(bytes / 1e3)} kB`;
  return `${Number((bytes / 1e6).toFixed(1))} MB`;
}

/** The one way from a path or URL in a tool's arguments to a file. Everything is checked before any purchase. */
export class UserFiles {
  readonly #rules: PathRules;
  readonly #store: FileStore;
  readonly inputs: Inputs;

  constructor(rules: PathRules, store: FileStore, inputs: Inputs) {
    this.#rules = rules;
    this.#store = store;
    this.inputs = inputs;
  }

  resolve(path: string): Promise<string> {
    return resolvePath(path, this.#rules);
  }

  /** Resolves an output folder, and proves that files can be saved in it. */
  async writableFolder(requested = "."): Promise<string> {
    const folder = await this.resolve(requested);
    try {
      const probe = await this.#store.stagingPath(folder, randomUUID());
      await writeFile(probe, "probe").finally(() => rm(probe, { force: true }));
      return folder;
    } catch (error) {
      throw new LonghaulError(`Files cannot be saved in ${folder} (${errorCode(error) ?? explain(error)})`, {
        remedy: "Name a folder that can be written to, or set LONGHAUL_OUTPUT_DIR",
      });
    }
  }

  /** Writes a file that is no job's result, and gives its path. It overwrites nothing: a taken name is numbered. */
  async save(requested: string, content: Content): Promise<string> {
    const { dir, name, ext } = parse(await this.resolve(requested));
    const folder = await this.writableFolder(dir);
    const staged = await this.#store.stagingPath(folder, randomUUID());
    try {
      await writeFile(staged, content);
      for (let copy = 1; ; copy += 1) {
        const path = this.#store.join(folder, legalName(name, ext.slice(1) || "txt", copy));
        if (await this.#store.publish(staged, path)) return path;
      }
    } finally {
      await rm(staged, { force: true });
    }
  }

  /** Resolves the path of a file that exists, has content, and is within the limit. */
  async readable(source: string, maxBytes: number): Promise<string> {
    const path = await this.resolve(source);
    const info = await stat(path).catch((error: unknown) => {
      const problem =
        errorCode(error) === "ENOENT" ? "does not exist" : `cannot be read (${errorCode(error)})`;
      throw new LonghaulError(`${path} ${problem}`, {
        remedy: `Give an absolute path; a relative one starts at ${this.#rules.outputDir}`,
      });
    });
    if (!info.isFile()) throw new LonghaulError(`${path} is not a file`);
    checkSize(path, info.size, maxBytes);
    return path;
  }

  /** Takes a snapshot of a local file, a data URL or, given `http`, a web URL. */
  async snapshot(source: string, { maxBytes, http }: SnapshotOptions): Promise<Snapshot> {
    if (source.startsWith("data:")) return this.#decode(source, maxBytes);
    if (isWebUrl(source)) return this.#fetch(source, maxBytes, http);
    const path = await this.readable(source, maxBytes);
    return this.inputs.keepFile(basename(path), path).catch((error: unknown) => {
      throw new LonghaulError(`${path} could not be copied: ${explain(error)}`);
    });
  }

  /** Where a job's saved file can be read on this machine. */
  localPath({ path }: SavedFile): Promise<string> {
    return this.#store.localPath(path);
  }

  /** Saves something made from a job's file, such as a preview, in a folder beside it. Gives its path. */
  async saveDerived(
    from: SavedFile,
    as: { folder: string; extension: string },
    content: Uint8Array,
  ): Promise<string> {
    const folder = this.#store.join(from.destination.folder, as.folder);
    const path = this.#store.join(folder, `${basename(from.path)}.${as.extension}`);
    const staged = await this.#store.stagingPath(folder, randomUUID());
    try {
      await writeFile(staged, content);
      await this.#store.publish(staged, path, { replace: true });
      return path;
    } finally {
      await rm(staged, { force: true });
    }
  }

  #decode(dataUrl: string, maxBytes: number): Promise<Snapshot> {
    const header = /^data:[^,]{0,200};base64,/.exec(dataUrl)?.[0];
    if (!header)
      throw new LonghaulError("A data URL must be base64", { remedy: "Give the file's path instead" });
    const content = Buffer.from(dataUrl.slice(header.length), "base64");
    checkSize("The data URL", content.length, maxBytes);
    return this.inputs.keep("inline", [content]);
  }

  async #fetch(url: string, maxBytes: number, http: HttpClient | undefined): Promise<Snapshot> {
    if (!http) throw new LonghaulError("This input must be a local file, not a URL");
    const name = basename(URL.parse(url)?.pathname ?? "") || "download";
    const staged = await this.inputs.stagingPath();
    try {
      await http.download({ url, to: staged, maxBytes });
      return await this.inputs.keepFile(name, staged);
    } catch (error) {
      throw new LonghaulError(`${name} could not be fetched: ${explain(error)}`, {
        remedy: `Give a public URL or a local file of at most ${formatBytes(maxBytes)}`,
      });
    } finally {
      await rm(staged, { force: true });
    }
  }
}

function checkSize(what: string, bytes: number, maxBytes: number): void {
  if (bytes === 0) throw new LonghaulError(`${what} is empty`);
  if (bytes <= maxBytes) return;
  throw new LonghaulError(`${what} is ${formatBytes(bytes)}, over the limit of ${formatBytes(maxBytes)}`, {
    remedy: "Make it smaller, or split it into parts",
  });
}
