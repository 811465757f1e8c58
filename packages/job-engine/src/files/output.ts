import { createReadStream } from "node:fs";
import { writeFile } from "node:fs/promises";
import { extname } from "node:path";
import type { SavedFile, Source, Typing } from "@longhaul/contracts";
import { DownloadError, type HttpClient } from "@longhaul/contracts";

/** Formats that say how a file is packed, and not what it holds. */
const CONTAINERS = new Set(["xml", "zip", "cfb"]);
const PICTURES = new Set(["png", "jpg", "webp", "gif", "avif"]);
/** Metadata can come before a picture's size, but not this much of it. */
const HEADER_BYTES = 2 ** 20;

export async function writeSource(
  source: Source & Typing,
  path: string,
  http: HttpClient | undefined,
): Promise<void> {
  if ("content" in source) return writeFile(path, source.content);
  if ("write" in source) return void (await source.write(path));
  if (!http) throw new Error("Only a provider's outputs can be URLs");

  const { contentType = "" } = await http.download({ url: source.url, to: path });
  const isPage = /^(text\/html|application\/json)/.test(contentType);
  if (isPage && source.likelyExtension && !(await sniff(path))) {
    throw new DownloadError(`The download was a ${contentType} page instead of the file`, "interrupted");
  }
}

export async function extensionOf(output: Typing & Source, path: string): Promise<string> {
  if (output.extension) return output.extension;
  const fromUrl =
    "url" in output
      ? extname(output.url.replace(/[?#].*/s, ""))
          .slice(1)
          .toLowerCase()
      : "";
  const likely = output.likelyExtension ?? (/^[a-z0-9]{1,8}$/.test(fromUrl) ? fromUrl : undefined);
  const sniffed = (await sniff(path))?.ext;
  return sniffed && !(likely && CONTAINERS.has(sniffed)) ? sniffed : (likely ?? "bin");
}

/** Never throws: a picture with an odd header has still been paid for, and must be saved. */
export async function pixelsOf(path: string, extension: string): Promise<SavedFile["pixels"]> {
  if (!PICTURES.has(extension)) return undefined;
  try {
    const { imageDimensionsFromStream } = await import("image-dimensions");
    const found = await imageDimensionsFromStream(
      ReadableStream.from(createReadStream(path, { end: HEADER_BYTES })),
    );
    return found && { width: found.width, height: found.height };
  } catch {
    return undefined;
  }
}

export async function sniff(path: string): Promise<{ ext: string; mime: string } | undefined> {
  const { fileTypeFromFile } = await import("file-type");
  return fileTypeFromFile(path);
}
