import { rm, writeFile } from "node:fs/promises";
import { basename, parse } from "node:path";
import type { Content, Inputs, SavedFile, Snapshot } from "@longhaul/contracts";
import {
  errorCode,
  explain,
  formatBytes,
  isWebUrl,
  LonghaulError,
  type SnapshotOptions,
  type UserFiles,
} from "@longhaul/contracts";
import type { Dependencies } from "../dependencies.ts";
import type { Caller } from "../desk/caller.ts";
import { LOCAL_OWNER } from "../ledger/ledger.ts";
import { listFiles } from "./list.ts";
import { legalName } from "./names.ts";
import { HOW_TO_GIVE_A_FILE, type Reach, reachOf } from "./reach.ts";
import { Space } from "./space.ts";
import { type FileStore, putFile, withStaged } from "./store.ts";

/** The files that one caller may read and write. */
export class CallerFiles implements UserFiles {
  readonly #deps: Dependencies;
  readonly #caller: Caller;
  readonly #store: FileStore;
  readonly #reach: Reach;
  readonly #snapshots: Map<string, Promise<Snapshot>> | undefined;
  readonly inputs: Inputs;
  readonly isRemote: boolean;

  constructor(deps: Dependencies, caller: Caller) {
    this.#deps = deps;
    this.#caller = caller;
    this.#store = deps.store;
    this.#reach = reachOf(caller.owner, deps);
    this.#snapshots = caller.copiesFilesOnce ? new Map() : undefined;
    this.inputs = deps.inputs;
    this.isRemote = caller.owner !== LOCAL_OWNER;
  }

  resolve(path: string): Promise<string> {
    return this.#reach.place(path);
  }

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

  localPath({ path }: SavedFile): Promise<string> {
    return this.#store.localPath(path);
  }

  linkTo(path: string): Promise<string | undefined> {
    return this.#deps.links.to(path);
  }

  receive(name: string, content: Content): Promise<string> {
    return this.#upload(name, (staged) => writeFile(staged, content));
  }

  async readable(source: string, maxBytes: number): Promise<string> {
    const given =
      this.isRemote && isWebUrl(source)
        ? await this.#upload(nameIn(source), (staged) => this.#download(source, staged, { maxBytes }))
        : source;
    const { path, bytes } = await this.#reach.find(given);
    checkSize(this.isRemote ? source : path, bytes, maxBytes);
    return this.#store.localPath(path);
  }

  async list(source: string): Promise<string[] | undefined> {
    return this.isRemote ? undefined : listFiles(source, this.#deps.settings, this.#caller.signal);
  }

  snapshot(source: string, options: SnapshotOptions): Promise<Snapshot> {
    const asked = `${options.maxBytes} ${source}`;
    const snapshot = this.#snapshots?.get(asked) ?? this.#takeSnapshot(source, options);
    this.#snapshots?.set(asked, snapshot);
    return snapshot;
  }

  async #takeSnapshot(source: string, options: SnapshotOptions): Promise<Snapshot> {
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

  /**
   * A provider's client would send the team's key to the provider's origin, so a remote caller never gets
   * one.
   */
  async #download(url: string, to: string, options: SnapshotOptions): Promise<void> {
    const { publicWeb, settings } = this.#deps;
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
    const { reference, path } = new Space(this.#caller.owner, this.#store, this.#deps.settings).newUpload(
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
