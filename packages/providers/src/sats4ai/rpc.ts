import { createReadStream } from "node:fs";
import type { HttpRequest, StreamedBody } from "@longhaul/contracts";
import { type Connection, readReply } from "@longhaul/contracts";
import { z } from "zod";
import { lenient } from "../tolerance.ts";
import { Failure, failureFields } from "./failure.ts";

/** Long enough to upload 500 MB over a home connection. */
const PAID_CALL_MS = 30 * 60_000;

const envelope = z.lazy(() =>
  z
    .object({
      result: z.unknown().optional(),
      error: lenient(
        z.object({ code: lenient(z.number()), message: lenient(z.string()), data: z.unknown().optional() }),
      ),
    })
    .catch({}),
);

const toolResult = z.lazy(() =>
  z.object({
    content: lenient(z.array(z.object({ text: lenient(z.string()) }))),
    structuredContent: z.unknown().optional(),
    isError: lenient(z.boolean()),
  }),
);

/** JSON-RPC's own codes for a request that never reached a tool. */
const NOT_RUN = [-32700, -32600, -32601, -32602];

export interface Attachment {
  argument: string;
  path: string;
  bytes: number;
}

const greeted = new Set<string>();

function message(method: string, params: object): object {
  return { jsonrpc: "2.0", id: 1, method, params };
}

/** No event stream is accepted: with one, the service may hold a reply for minutes. */
async function send(connection: Connection, request: Omit<HttpRequest, "url">): Promise<unknown> {
  const headers = { "content-type": "application/json", accept: "application/json" };
  const { json, ok, status, retryAfterMs } = await connection.http.request({ ...request, url: "", headers });
  const { result, error } = envelope.parse(json);
  // A tool's result is the service's own word, whatever the HTTP status.
  const { content, isError } = toolResult.safeParse(result).data ?? {};
  if (result !== undefined && (ok || content || isError)) return result;
  const fields = failureFields.catch({}).parse(error ? error.data : json);
  const meaning = ok && NOT_RUN.includes(error?.code ?? 0) ? 400 : status;
  throw new Failure(
    connection,
    {
      message: ok ? "a reply that could not be read" : undefined,
      ...fields,
      ...(error?.message && { message: error.message }),
    },
    meaning,
    retryAfterMs,
  );
}

/** Sends a free JSON-RPC request. `initialize` goes first, once in each process, in case the service needs it. */
export async function ask(connection: Connection, method: string, params: object): Promise<unknown> {
  if (!greeted.has(connection.baseUrl)) {
    const hello = {
      protocolVersion: "2024-11-05",
      capabilities: {},
      clientInfo: { name: "longhaul", version: "1" },
    };
    await send(connection, { json: message("initialize", hello), safe: true });
    greeted.add(connection.baseUrl);
  }
  return send(connection, { json: message(method, params), safe: true });
}

export async function callFree(connection: Connection, name: string, args: object): Promise<unknown> {
  return payloadOf(connection, await ask(connection, "tools/call", { name, arguments: args }));
}

/** A call that spends a payment or reaches a person. It is sent once. */
export async function callOnce(
  connection: Connection,
  name: string,
  args: object,
  file?: Attachment,
): Promise<unknown> {
  const json = JSON.stringify(message("tools/call", { name, arguments: args }));
  const body = file ? withAttachment(json, file) : json;
  return payloadOf(connection, await send(connection, { body, timeoutMs: PAID_CALL_MS }));
}

/** Adds the file as the last argument, encoded as it is read, so that it is never in memory. */
function withAttachment(json: string, { argument, path, bytes }: Attachment): StreamedBody {
  const closing = "}}}";
  const head = Buffer.from(`${json.slice(0, -closing.length)},${JSON.stringify(argument)}:"`);
  const tail = Buffer.from(`"${closing}`);
  return {
    bytes: head.length + 4 * Math.ceil(bytes / 3) + tail.length,
    async *open(): AsyncIterable<Uint8Array> {
      yield head;
      for await (const text of createReadStream(path, "base64")) yield Buffer.from(text);
      yield tail;
    },
  };
}

function payloadOf(connection: Connection, result: unknown): unknown {
  const { content, structuredContent, isError } = readReply(connection, toolResult, result);
  const text = content?.find((block) => block.text !== undefined)?.text ?? "";
  const payload = parseJson(text) ?? structuredContent ?? { message: text };
  if (!isError) return payload;
  const fields = { ...failureFields.parse(result), ...failureFields.catch({}).parse(payload) };
  throw new Failure(connection, fields, 200);
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
