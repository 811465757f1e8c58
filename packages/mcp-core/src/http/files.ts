import { open } from "node:fs/promises";
import type { IncomingMessage, ServerResponse } from "node:http";
import { pipeline } from "node:stream/promises";
import { lookup } from "mrmime";
import parseRange from "range-parser";
import { HttpError } from "./access.ts";

/** Types that a browser shows without running anything. SVG is not one. */
const MEDIA = /^(video|audio|image)\/(?!svg)/;

/** Sends a file, or the requested range of it, with headers that keep a browser from running it as a page. */
export async function sendFile(
  path: string,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  const file = await open(path).catch(() => {
    throw new HttpError(404, "The file is gone.");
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
      // No filename is given, so browsers use the last segment of the URL.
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

/** The range to send. Undefined means the whole file: for no range, several, a malformed one or a stale If-Range. */
function rangeOf({ headers }: IncomingMessage, size: number, etag: string): parseRange.Range | undefined {
  if (!headers.range?.startsWith("bytes=") || (headers["if-range"] ?? etag) !== etag) return undefined;
  const ranges = parseRange(size, headers.range, { combine: true });
  if (ranges === -1)
    throw new HttpError(416, `The file has ${size} bytes.`, { "content-range": `bytes */${size}` });
  return ranges !== -2 && ranges.length === 1 ? ranges[0] : undefined;
}
