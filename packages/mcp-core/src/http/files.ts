import { open } from "node:fs/promises";
import type { IncomingMessage, ServerResponse } from "node:http";
import { pipeline } from "node:stream/promises";
import { lookup } from "mrmime";
import parseRange from "range-parser";
import { Refusal } from "./access.ts";

/** Types that a browser shows without running anything. SVG is not one. */
const MEDIA = /^(video|audio|image)\/(?!svg)/;

/** Sends a file, or the one range of it that is asked for, in such a way that it cannot run as a page. */
export async function sendFile(
  path: string,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  const file = await open(path).catch(() => {
    throw new Refusal(404, "The file is gone.");
  });
  try {
    const { size, mtimeMs } = await file.stat();
    const etag = `"${size}-${Math.floor(mtimeMs)}"`;
    const range = rangeOf(request, size, etag);
    const type = lookup(path) ?? "";
    response.writeHead(range ? 206 : 200, {
      "content-type": MEDIA.test(type) ? type : "application/octet-stream",
      "content-length": range ? range.end - range.start + 1 : size,
      ...(range && { "content-range": `bytes ${range.start}-${range.end}/${size}` }),
      "accept-ranges": "bytes",
      etag,
      // The name is the link's last part.
      "content-disposition": "attachment",
      "content-security-policy": "default-src 'none'; sandbox",
      "x-content-type-options": "nosniff",
      "cache-control": "private, no-cache",
    });
    if (request.method === "HEAD") response.end();
    else await pipeline(file.createReadStream({ ...range, autoClose: false }), response);
  } finally {
    await file.close();
  }
}

/** Nothing where the whole file is the answer: to several ranges, a malformed one, or one of an earlier version. */
function rangeOf({ headers }: IncomingMessage, size: number, etag: string): parseRange.Range | undefined {
  if (!headers.range?.startsWith("bytes=") || (headers["if-range"] ?? etag) !== etag) return undefined;
  const ranges = parseRange(size, headers.range, { combine: true });
  if (ranges === -1)
    throw new Refusal(416, `The file has ${size} bytes.`, { "content-range": `bytes */${size}` });
  return ranges !== -2 && ranges.length === 1 ? ranges[0] : undefined;
}
