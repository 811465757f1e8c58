import { createHash } from "node:crypto";
import { empty, type Reply } from "./reply.ts";
import type { FakeRequest } from "./request.ts";

/** A result file, made again whenever it is read so that thousands of them take no memory. */
export interface Content {
  type: string;
  /** Must return the same bytes every time. */
  bytes: () => Uint8Array;
  /** Extends the file to this size with filler that is streamed, never held. */
  padTo?: number | undefined;
}

// A prime length, so that a download resumed at the wrong offset changes the file's hash.
const FILLER = Uint8Array.from({ length: 65_521 }, (_, index) => index ^ (index >> 8));

/** The bytes from `start` up to `end` of `head` followed by endless filler. */
export function* slice(head: Uint8Array, start: number, end: number): Generator<Uint8Array> {
  for (let at = start; at < end; ) {
    const rest = at < head.length ? head.subarray(at) : FILLER.subarray(at % FILLER.length);
    const chunk = rest.subarray(0, end - at);
    at += chunk.length;
    yield chunk;
  }
}

function open(content: Content): { head: Uint8Array; size: number } {
  const head = content.bytes();
  return { head, size: Math.max(head.length, content.padTo ?? 0) };
}

export function sha256(content: Content): string {
  const { head, size } = open(content);
  const hash = createHash("sha256");
  for (const chunk of slice(head, 0, size)) hash.update(chunk);
  return hash.digest("hex");
}

/** Answers a download as a CDN does, with `ETag`, `Range` and `If-Range`. */
export function serveContent(request: FakeRequest, content: Content): Reply {
  const { head, size } = open(content);
  const etag = `"${createHash("sha256").update(head).digest("hex").slice(0, 16)}-${size}"`;
  const range = /^bytes=(\d+)-(\d*)$/.exec(request.headers.range ?? "");
  const partial = range !== null && (request.headers["if-range"] ?? etag) === etag;
  const start = partial ? Number(range[1]) : 0;
  const end = partial && range[2] ? Math.min(Number(range[2]) + 1, size) : size;
  if (partial && start >= end) return empty(416, { "content-range": `bytes */${size}` });
  return {
    status: partial ? 206 : 200,
    headers: {
      "content-type": content.type,
      "content-length": String(end - start),
      "accept-ranges": "bytes",
      etag,
      ...(partial && { "content-range": `bytes ${start}-${end - 1}/${size}` }),
    },
    body: slice(head, start, end),
  };
}
