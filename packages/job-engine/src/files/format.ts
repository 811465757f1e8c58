// What a file is, by its bytes. Providers send error pages under HTTP 200, and with any content type.

import { extname } from "node:path";
import {
  DownloadError,
  type HttpClient,
  quoted,
  ResultError,
  type Source,
  type Typing,
} from "@longhaul/contracts";
import { sniff } from "./output.ts";
import type { FileHead } from "./read-head.ts";

/** Formats that say how a file is packed, and not what it holds. */
const CONTAINERS = new Set(["xml", "zip", "cfb"]);
/** Every file of these formats can be recognised. */
const MEDIA = /^(png|jpe?g|webp|gif|avif|mp4|mov|webm|mkv|mp3|wav|flac|ogg|m4a|glb|pdf)$/;
const SVG = /^\s*(<[?!][^>]*>\s*)*<svg[\s>]/;
/** Enough for any key that starts within the part that is quoted. */
const TEXT_BYTES = 2 ** 13;
const QUOTED_CHARACTERS = 200;

/** The extension for a file. Throws if that should be media, and is not. */
export async function extensionOf(
  output: Typing & Source,
  { path, head, bytes }: FileHead,
  http: HttpClient | undefined,
): Promise<string> {
  if (output.extension) return output.extension;
  const likely = output.likelyExtension ?? ("url" in output ? extensionIn(output.url) : undefined);
  const sniffed = (await sniff(head.length === bytes ? head : path))?.ext;
  if (!MEDIA.test(likely ?? ""))
    return sniffed && !(likely && CONTAINERS.has(sniffed)) ? sniffed : (likely ?? "bin");
  if (sniffed && sniffed !== "xml") return sniffed;

  const text = new TextDecoder().decode(head.subarray(0, TEXT_BYTES));
  if (SVG.test(text)) return "svg";
  const message = `What came was no ${likely} or other media file${whatItIs(text, http)}`;
  throw "url" in output
    ? new DownloadError(message, "interrupted", { isBadLink: true })
    : new ResultError(message);
}

/** A page is not quoted, since it may repeat a signed link. */
function whatItIs(head: string, http: HttpClient | undefined): string {
  if (/<html|<!doctype html/i.test(head)) return ", but a web page";
  const isWords = http && /^[^<]/.test(head.trim()) && !/[\0\ufffd]/.test(head.slice(0, QUOTED_CHARACTERS));
  return isWords ? `, but the text ${JSON.stringify(quoted({ http }, head.trim(), QUOTED_CHARACTERS))}` : "";
}

function extensionIn(url: string): string | undefined {
  const extension = extname(url.replace(/[?#].*/s, ""))
    .slice(1)
    .toLowerCase();
  return /^[a-z0-9]{1,8}$/.test(extension) ? extension : undefined;
}
