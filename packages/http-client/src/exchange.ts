import { Readable } from "node:stream";
import {
  type Method,
  noteBytes,
  type ReplyHeaders,
  type SendHook,
  type StreamedBody,
} from "@longhaul/contracts";
import type { Dispatcher } from "undici";
import { asStream, type EncodedBody } from "./body.ts";
import { transportError } from "./errors.ts";

export interface Outgoing {
  method: Method;
  url: URL;
  /** Names are in lower case. */
  headers: Record<string, string>;
  body?: EncodedBody;
  beforeSend?: SendHook;
  inSeries?: boolean;
}

export interface Incoming {
  host: string;
  status: number;
  headers: ReplyHeaders;
  /** Yields the bytes received, then throws a `TransportError` if the response was cut short. */
  body: AsyncIterable<Buffer>;
}

/**
 * Sends one request, which stays open until the response body ends or `signal` aborts. It uses undici's handler API,
 * because only that reports when sending starts, and so whether a failed request may have reached the server.
 */
export function exchange(
  pool: Dispatcher,
  outgoing: Outgoing,
  signal: AbortSignal,
  label: string,
): Promise<Incoming> {
  return new Promise((resolve, reject) => {
    let started: Dispatcher.DispatchController | undefined;
    let outcome: Error | "complete" | undefined;
    let heldBack = outgoing.beforeSend !== undefined;
    let bytes = 0;
    const chunks = new Readable({ objectMode: true, read: () => started?.resume() });

    async function* body(): AsyncIterable<Buffer> {
      yield* chunks;
      if (outcome instanceof Error) throw outcome;
    }

    function end(result: Error | "complete"): void {
      if (outcome) return;
      outcome = result;
      chunks.push(null);
      if (result === "complete") return;
      reject(result);
      started?.abort(result);
    }

    async function release(): Promise<void> {
      await outgoing.beforeSend?.();
      // The caller has already been told that nothing was sent.
      if (outcome instanceof Error) throw outcome;
      heldBack = false;
    }

    const fail = (cause: unknown): void =>
      end(outcome ?? transportError(label, cause, started !== undefined && !heldBack));
    if (signal.aborted) return fail(signal.reason);
    signal.addEventListener("abort", () => fail(signal.reason));

    pool.dispatch(dispatchOptions(outgoing, release), {
      onRequestStart(controller) {
        // The call has ended while its socket was connecting.
        if (outcome instanceof Error) controller.abort(outcome);
        else started = controller;
      },
      onResponseStart(_controller, status, headers) {
        if (status < 200) return;
        const joined = Object.entries(headers).map(([name, value]) => [name, [value].flat().join(", ")]);
        resolve({ host: outgoing.url.host, status, headers: Object.fromEntries(joined), body: body() });
      },
      onResponseData(controller, chunk) {
        bytes += chunk.length;
        noteBytes(bytes);
        // After a resume, undici emits an empty chunk first. Pausing on that one would stall the response for good.
        if (!outcome && chunk.length > 0 && !chunks.push(chunk)) controller.pause();
      },
      onResponseEnd: () => end("complete"),
      onResponseError: (_controller, error) => fail(error),
    });
  });
}

function dispatchOptions(
  { method, url, headers, body, beforeSend }: Outgoing,
  release: SendHook,
): Dispatcher.DispatchOptions {
  // undici sends a streamed request's headers with its first chunk, so a stream delays both until `beforeSend` is
  // done.
  const content = beforeSend ? asStream(body?.content) : body?.content;
  const streamed = content !== undefined && "open" in content;
  return {
    method,
    origin: url.origin,
    path: url.pathname + url.search,
    headers: {
      "user-agent": "longhaul",
      ...(body?.type && { "content-type": body.type }),
      ...headers,
      ...(streamed && { "content-length": String(content.bytes) }),
    },
    body: streamed ? Readable.from(read(content, release), { objectMode: false }) : content,
    // Retries and timeouts are handled by the caller.
    idempotent: false,
    headersTimeout: 0,
    bodyTimeout: 0,
  };
}

/** Opens the source only once there is a connection to send it on. */
async function* read(content: StreamedBody, release: SendHook): AsyncIterable<Uint8Array> {
  await release();
  yield* content.open();
}
