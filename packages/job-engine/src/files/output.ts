import { writeFile } from "node:fs/promises";
import type { HttpClient, SavedFile, Source } from "@longhaul/contracts";
import { readHead } from "./read-head.ts";

const PICTURES = new Set(["png", "jpg", "webp", "gif", "avif"]);
/** Metadata can come before a picture's size, but not this much of it. */
const HEADER_BYTES = 2 ** 20;

export async function writeSource(source: Source, path: string, http: HttpClient | undefined): Promise<void> {
  if ("content" in source) return writeFile(path, source.content);
  if ("write" in source) return void (await source.write(path));
  if (!http) throw new Error("Only a provider's outputs can be URLs");
  await http.download({ url: source.url, to: path });
}

/** Never throws: a picture with an odd header has still been paid for, and must be saved. */
export async function pixelsOf(path: string, bytes: number, extension: string): Promise<SavedFile["pixels"]> {
  if (!PICTURES.has(extension)) return undefined;
  try {
    const { imageDimensionsFromData } = await import("image-dimensions");
    const found = imageDimensionsFromData(await readHead(path, Math.min(bytes, HEADER_BYTES)));
    return found && { width: found.width, height: found.height };
  } catch {
    return undefined;
  }
}

export async function sniff(path: string): Promise<{ ext: string; mime: string } | undefined> {
  const { fileTypeFromFile } = await import("file-type");
  return fileTypeFromFile(path);
}
