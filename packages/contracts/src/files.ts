import type { HttpClient } from "./http.ts";
import type { FileNaming, SavedFile } from "./job/job.ts";

/** A file as it was when the job was asked for. It goes into a request in place of its path. */
export interface Snapshot {
  sha256: string;
  bytes: number;
  /** From its bytes. Absent for text, and for anything else that has no signature. */
  mimeType?: string;
  /** For messages and uploads. Two requests that differ only in this are the same request. */
  name: string;
}

export function isSnapshot(value: unknown): value is Snapshot {
  return (
    typeof value === "object" && value !== null && "sha256" in value && "bytes" in value && "name" in value
  );
}

export type Content =
  string | Uint8Array | Iterable<string | Uint8Array> | AsyncIterable<string | Uint8Array>;

export type Source =
  /** Absolute, or relative to the provider's base URL. */
  | { url: string }
  | { content: Content }
  /** Fills the file at a path on this machine. */
  | { write(path: string): Promise<unknown> };

/** A folder that a source may use while it fills the file at `path`. One that a crash leaves is removed with the file. */
export function scratchFolderOf(path: string): string {
  return `${path}.scratch`;
}

export interface Typing {
  /** Set when the format is known, as when we write the file. Otherwise it is detected from the bytes. */
  extension?: string;
  /**
   * What the file should be. Default: the URL's extension. A picture, a video or a recording has to show a format in
   * its bytes. Any other file gets this extension if it does not.
   */
  likelyExtension?: string;
}

/** One file of a job's result. */
export type Output = FileNaming & Typing & Source;

/** Snapshots of jobs' input files, stored by content, so that a later edit or restart changes nothing. */
export interface Inputs {
  keep(
    name: string,
    content: Iterable<string | Uint8Array> | AsyncIterable<string | Uint8Array>,
  ): Promise<Snapshot>;
  keepFile(name: string, path: string): Promise<Snapshot>;
  /** A fresh path on this machine for scratch work. The caller removes the file. */
  stagingPath(): Promise<string>;
  localPath(snapshot: Snapshot): Promise<string>;
  read(snapshot: Snapshot): Promise<Buffer>;
  dataUrl(snapshot: Snapshot): Promise<string>;
}

export interface SnapshotOptions {
  maxBytes: number;
  /**
   * Fetches a local caller's URL. It is the provider's client, which decides whether private addresses may be
   * reached.
   */
  http?: HttpClient;
}

/**
 * The one way from a path or URL in a tool's arguments to a file. Everything is checked before any purchase.
 */
export interface UserFiles {
  readonly inputs: Inputs;
  /** Whether the caller is authenticated: not at this machine, and with its own space in the store. */
  readonly isRemote: boolean;
  /** Where something would be saved. To read a file, use `readable` or `snapshot`. */
  resolve(path: string): Promise<string>;
  /** Resolves an output folder, and proves that files can be saved in it. */
  writableFolder(requested?: string): Promise<string>;
  /** Writes a file that is not a job's result, and returns its path. A name that is taken gets a number. */
  save(requested: string, content: Content): Promise<string>;
  /** Saves a file made from a job's file, such as a preview, in a folder beside it. Returns its path. */
  saveDerived(
    from: SavedFile,
    as: { folder: string; extension: string },
    content: Uint8Array,
  ): Promise<string>;
  /** Where a job's saved file can be read on this machine. */
  localPath(file: SavedFile): Promise<string>;
  /** An expiring link to a file that `save` or `saveDerived` has written, where this server has links. */
  linkTo(path: string): Promise<string | undefined>;
  /** Stores an upload, and returns a reference that only this caller can use as a path. */
  receive(name: string, content: Content): Promise<string>;
  /** The path on this machine of a file that exists, has content, and is within the limit. */
  readable(source: string, maxBytes: number): Promise<string>;
  /**
   * Lists the files in a folder or matching a glob, sorted and without dot files. Returns undefined for any
   * other source.
   */
  list(source: string): Promise<string[] | undefined>;
  /** Takes a snapshot of a file, a data URL or a web URL. A local caller's web URL needs `http`. */
  snapshot(source: string, options: SnapshotOptions): Promise<Snapshot>;
}

export function isWebUrl(source: string): boolean {
  return /^https?:\/\//i.test(source);
}

export function formatBytes(bytes: number): string {
  if (bytes < 1e6) return `${Math.ceil(bytes / 1e3)} kB`;
  return `${Number((bytes / 1e6).toFixed(1))} MB`;
}

const SLUG_CHARACTERS = 24;

/** The first words of a text, as part of a file name. */
export function slug(text: string): string {
  const words = text
    .slice(0, 200)
    .toLowerCase()
    .match(/[\p{L}\p{M}\p{N}]+/gu) ?? ["result"];
  const characters = [...words.join("-")].slice(0, SLUG_CHARACTERS + 1);
  const wholeWords = characters.length > SLUG_CHARACTERS ? characters.lastIndexOf("-") : -1;
  return characters.slice(0, wholeWords > 0 ? wholeWords : SLUG_CHARACTERS).join("");
}
