import { writeFile } from "node:fs/promises";
import type { HttpClient, SavedFile, Source } from "@longhaul/contracts";

const PICTURES = new Set(["png", "jpg", "webp", "gif", "avif"]);
/** Metadata can come before a picture's size, but not this much of it. */
export const HEADER_BYTES = 2 ** 20;

export async function writeSource(source: Source, path: string, http: HttpClient | undefined): Promise<void> {
  if ("content" in source) return writeFile(path, source.content);
  if ("write" in source) return void (await source.write(path));
  if (!http) throw new Error("Only a provider's outputs can be URLs");
  await http.download({ url: source.url, to: path });
}

/** Never throws: a picture with an odd header has still been paid for, and must be saved. */
export async function pixelsOf(head: Buffer, extension: string): Promise<SavedFile["pixels"]> {
  if (!PICTURES.has(extension)) return undefined;
  try {
    const { imageDimensionsFromData } = await import("image-dimensions");
    const found = imageDimensionsFromData(head);
    return found && { width: found.width, height: found.height };
  } catch {
    return undefined;
  }
}

/** Takes a file's path, or all of its bytes. */
export async function sniff(file: string | Buffer): Promise<{ ext: string; mime: string } | undefined> {
  const { fileTypeFromBuffer, fileTypeFromFile } = await import("file-type");
  return typeof file === "string" ? fileTypeFromFile(file) : fileTypeFromBuffer(file);
}
