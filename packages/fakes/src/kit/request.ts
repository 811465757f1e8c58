import type { IncomingHttpHeaders, IncomingMessage } from "node:http";
import { buffer } from "node:stream/consumers";

export interface UploadedFile {
  filename: string;
  type: string;
  bytes: Uint8Array;
}

export interface FakeRequest {
  method: string;
  path: string;
  query: URLSearchParams;
  headers: IncomingHttpHeaders;
  /** The `:name` parts of the route's path, decoded. */
  params: Record<string, string>;
  /** Parsed JSON, or a form's fields as strings and `UploadedFile`s. Undefined for anything else. */
  body: unknown;
  bytes: Buffer;
}

export async function readRequest(message: IncomingMessage): Promise<FakeRequest> {
  const url = new URL(`http://fake${message.url}`);
  const bytes = await buffer(message);
  return {
    method: message.method ?? "GET",
    path: url.pathname,
    query: url.searchParams,
    headers: message.headers,
    params: {},
    // A malformed body is no body, so that each fake refuses it in its provider's words.
    body: await parseBody(bytes, message.headers["content-type"] ?? "").catch(() => undefined),
    bytes,
  };
}

async function parseBody(bytes: Buffer, type: string): Promise<unknown> {
  if (type.startsWith("application/json")) return JSON.parse(bytes.toString());
  if (!type.startsWith("multipart/form-data")) return undefined;
  const form = await new Response(new Uint8Array(bytes), { headers: { "content-type": type } }).formData();
  const fields: Record<string, string | UploadedFile> = {};
  for (const [name, value] of form) {
    fields[name] =
      typeof value === "string"
        ? value
        : { filename: value.name, type: value.type, bytes: new Uint8Array(await value.arrayBuffer()) };
  }
  return fields;
}

export function hasBearer(request: FakeRequest, key: string): boolean {
  return request.headers.authorization === `Bearer ${key}`;
}
