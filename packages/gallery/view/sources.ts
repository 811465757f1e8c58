// Where a picture or a player gets its file: beside a saved page, or from the server as a data URL.

import type { RowFile } from "../src/index.js";
import { readFile } from "./host.ts";
import { versionOf } from "./use-read.ts";

/** A file up to this size loads when it scrolls into view. A larger one loads on request. */
const AUTOLOAD_BYTES = 8e6;
/** Larger files are not shown: the page must hold a whole file as a data URL, because hosts block `blob:`. */
const MAX_INLINE_BYTES = 100e6;
/** Enough for the viewer, and a step back through the pages, to read nothing again. */
const KEPT_CHARACTERS = 80e6;

const kept = new Map<string, string>();

export function isBesidePage({ uri }: RowFile): boolean {
  return !uri.startsWith("longhaul://");
}

export function isMedia({ kind }: RowFile): boolean {
  return kind === "image" || kind === "video" || kind === "audio";
}

export function loadsAutomatically(file: RowFile): boolean {
  return isBesidePage(file) || file.bytes <= AUTOLOAD_BYTES;
}

export function isTooLarge(file: RowFile): boolean {
  return !isBesidePage(file) && file.bytes > MAX_INLINE_BYTES;
}

export async function sourceOf(
  file: RowFile,
  signal: AbortSignal,
  onProgress?: (percent: number) => void,
): Promise<string> {
  if (isBesidePage(file)) return file.uri;
  const key = versionOf(file);
  const source = kept.get(key) ?? `data:${file.mimeType};base64,${await readFile(file, signal, onProgress)}`;
  kept.delete(key);
  kept.set(key, source);
  let room = KEPT_CHARACTERS;
  for (const [each, { length }] of [...kept].reverse()) {
    room -= length;
    if (room < 0) kept.delete(each);
  }
  return source;
}
