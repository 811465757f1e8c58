import { Readable } from "node:stream";
import type { Method, ReplyHeaders, SendHook, StreamedBody } from "@longhaul/contracts";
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
}

export interface Incoming {
  host: string;
  status: number;
  headers: ReplyHeaders;
  /** Yields all that arrived, then throws a `TransportError` if that was not the whole. */
  body: AsyncIterable<Buffer>;
}

/**
 * One request on the wire, open until its body ends or `signal` fires. It uses undici's handler API
 * because only that tells the moment after which the server may have seen the request.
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

    async function letGo(): Promise<void> {
      await outgoing.beforeSend?.();
      // The caller has already been told that nothing was sent.
      if (outcome instanceof Error) throw outcome;
      heldBack = false;
    }

    const fail = (cause: unknown): void =>
      end(outcome ?? transportError(label, cause, started !== undefined && !heldBack));
    if (signal.aborted) return fail(signal.reason);
    signal.addEventListener("abort", () => fail(signal.reason));

    pool.dispatch(dispatchOptions(outgoing, letGo), {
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
        // A resumed parser hands over an empty chunk first; pausing on that would never let it move on.
        if (!outcome && chunk.length > 0 && !chunks.push(chunk)) controller.pause();
      },
      onResponseEnd: () => end("complete"),
      onResponseError: (_controller, error) => fail(error),
    });
  });
}

function dispatchOptions(
  { method, url, headers, body, beforeSend }: Outgoing,
  letGo: SendHook,
): Dispatcher.DispatchOptions {
  // undici writes a streamed request's head with its first chunk, so a stream that waits holds all of it back.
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
    body: streamed ? Readable.from(read(content, letGo), { objectMode: false }) : content,
    // Repeats and time limits are decided above this layer.
    idempotent: false,
    headersTimeout: 0,
    bodyTimeout: 0,
  };
}

/** Opens the source only once there is a connection to send it on. */
async function* read(content: StreamedBody, letGo: SendHook): AsyncIterable<Uint8Array> {
  await letGo();
  yield* content.open();
}
