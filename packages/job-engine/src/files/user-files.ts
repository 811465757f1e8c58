import { rm, writeFile } from "node:fs/promises";
import { basename, parse } from "node:path";
import type { HttpClient } from "@longhaul/http-client";
import type { Caller } from "../desk/caller.ts";
import { errorCode, explain, LonghaulError } from "../errors.ts";
import type { SavedFile } from "../job/job.ts";
import { LOCAL_OWNER } from "../ledger/ledger.ts";
import type { Workshop } from "../workshop.ts";
import type { Inputs, Snapshot } from "./inputs.ts";
import { legalName } from "./names.ts";
import type { Content } from "./output.ts";
import { HOW_TO_GIVE_A_FILE, type Reach, reachOf } from "./reach.ts";
import { Space } from "./space.ts";
import { type FileStore, putFile, withStaged } from "./store.ts";

export interface SnapshotOptions {
  maxBytes: number;
  /** Fetches a local caller's URL. It is the provider's client, which decides whether private addresses may be reached. */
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
  readonly #workshop: Workshop;
  readonly #caller: Caller;
  readonly #store: FileStore;
  readonly #reach: Reach;
  readonly inputs: Inputs;
  /** An authenticated caller, who is not at this machine and has a space of its own in the store. */
  readonly isRemote: boolean;

  constructor(workshop: Workshop, caller: Caller) {
    this.#workshop = workshop;
    this.#caller = caller;
    this.#store = workshop.store;
    this.#reach = reachOf(caller.owner, workshop);
    this.inputs = workshop.inputs;
    this.isRemote = caller.owner !== LOCAL_OWNER;
  }

  /** Where something would be saved. To read a file, use `readable` or `snapshot`. */
  resolve(path: string): Promise<string> {
    return this.#reach.place(path);
  }

  /** Resolves an output folder, and proves that files can be saved in it. */
  async writableFolder(requested = "."): Promise<string> {
    const folder = await this.resolve(requested);
    await this.#store.probe(folder).catch((error: unknown) => {
      throw new LonghaulError(`Files cannot be saved in ${folder} (${errorCode(error) ?? explain(error)})`, {
        remedy: this.#store.resultsFolder
          ? "Check LONGHAUL_S3_URL and its credentials"
          : "Name a folder that can be written to, or set LONGHAUL_OUTPUT_DIR",
      });
    });
    return folder;
  }

  /** Writes a file that is no job's result, and gives its path. It overwrites nothing: a taken name is numbered. */
  async save(requested: string, content: Content): Promise<string> {
    const { dir, name, ext } = parse(await this.resolve(requested));
    const folder = await this.writableFolder(dir);
    return withStaged(this.#store, folder, async (staged) => {
      await writeFile(staged, content);
      for (let copy = 1; ; copy += 1) {
        const path = this.#store.join(folder, legalName(name, ext.slice(1) || "txt", copy));
        if (await this.#store.publish(staged, path)) return path;
      }
    });
  }

  /** Saves something made from a job's file, such as a preview, in a folder beside it. Gives its path. */
  async saveDerived(
    from: SavedFile,
    as: { folder: string; extension: string },
    content: Uint8Array,
  ): Promise<string> {
    const path = this.#store.join(
      from.destination.folder,
      as.folder,
      `${basename(from.path)}.${as.extension}`,
    );
    await putFile(this.#store, path, (staged) => writeFile(staged, content));
    return path;
  }

  /** Where a job's saved file can be read on this machine. */
  localPath({ path }: SavedFile): Promise<string> {
    return this.#store.localPath(path);
  }

  /** An expiring link to a file that `save` or `saveDerived` has written, where this server has links. */
  linkTo(path: string): Promise<string | undefined> {
    return this.#workshop.links.to(path);
  }

  /** Keeps an upload, and gives the reference by which this caller, and no other, can use it as a path. */
  receive(name: string, content: Content): Promise<string> {
    return this.#upload(name, (staged) => writeFile(staged, content));
  }

  /** The path on this machine of a file that exists, has content, and is within the limit. */
  async readable(source: string, maxBytes: number): Promise<string> {
    const given =
      this.isRemote && isWebUrl(source)
        ? await this.#upload(nameIn(source), (staged) => this.#download(source, staged, { maxBytes }))
        : source;
    const { path, bytes } = await this.#reach.find(given);
    checkSize(this.isRemote ? source : path, bytes, maxBytes);
    return this.#store.localPath(path);
  }

  /** Takes a snapshot of a file, a data URL or a web URL. A local caller's web URL needs `http`. */
  async snapshot(source: string, options: SnapshotOptions): Promise<Snapshot> {
    if (source.startsWith("data:")) return this.#decode(source, options.maxBytes);
    if (isWebUrl(source)) return this.#fetch(source, options);
    const path = await this.readable(source, options.maxBytes);
    return this.inputs.keepFile(basename(path), path).catch((error: unknown) => {
      throw new LonghaulError(`${path} could not be copied: ${explain(error)}`);
    });
  }

  #decode(dataUrl: string, maxBytes: number): Promise<Snapshot> {
    const header = /^data:[^,]{0,200};base64,/.exec(dataUrl)?.[0];
    if (!header)
      throw new LonghaulError("A data URL must be base64", { remedy: "Give the file's path instead" });
    const content = Buffer.from(dataUrl.slice(header.length), "base64");
    checkSize("The data URL", content.length, maxBytes);
    return this.inputs.keep("inline", [content]);
  }

  async #fetch(url: string, options: SnapshotOptions): Promise<Snapshot> {
    const staged = await this.inputs.stagingPath();
    try {
      await this.#download(url, staged, options);
      return await this.inputs.keepFile(nameIn(url), staged);
    } finally {
      await rm(staged, { force: true });
    }
  }

  /** A provider's client would send the team's key to the provider's origin, so a remote caller never gets one. */
  async #download(url: string, to: string, options: SnapshotOptions): Promise<void> {
    const { publicWeb, settings } = this.#workshop;
    const http = this.isRemote ? publicWeb.withSignal(this.#caller.signal) : options.http;
    if (!http) throw new LonghaulError("This input must be a local file, not a URL");
    const maxBytes = Math.min(
      options.maxBytes,
      this.isRemote ? (settings.maxInputBytes ?? Infinity) : Infinity,
    );
    await http.download({ url, to, maxBytes }).catch((error: unknown) => {
      const sources = this.isRemote ? HOW_TO_GIVE_A_FILE : "Give a public URL or a local file";
      throw new LonghaulError(`${nameIn(url)} could not be fetched: ${explain(error)}`, {
        remedy: `${sources}, of at most ${formatBytes(maxBytes)}`,
      });
    });
  }

  async #upload(name: string, write: (staged: string) => Promise<void>): Promise<string> {
    const { reference, path } = new Space(this.#caller.owner, this.#store, this.#workshop.settings).newUpload(
      name,
    );
    await putFile(this.#store, path, write);
    return reference;
  }
}

function nameIn(url: string): string {
  return basename(URL.parse(url)?.pathname ?? "").slice(-200) || "download";
}

function checkSize(what: string, bytes: number, maxBytes: number): void {
  if (bytes === 0) throw new LonghaulError(`${what} is empty`);
  if (bytes <= maxBytes) return;
  throw new LonghaulError(`${what} is ${formatBytes(bytes)}, over the limit of ${formatBytes(maxBytes)}`, {
    remedy: "Make it smaller, or split it into parts",
  });
}
