import { StringDecoder } from "node:string_decoder";
import type { HttpRequest, HttpResponse, SendHook } from "@longhaul/contracts";
import { TransportError } from "@longhaul/contracts";
import { type Signals, withTimeout } from "./abort.ts";
import { encodeBody } from "./body.ts";
import { RequestFault, transportError } from "./errors.ts";
import type { Incoming, Outgoing } from "./exchange.ts";
import { isTransient, retryAfterMs, waitToRetry } from "./retry.ts";
import { lowerCased, type Transport } from "./transport.ts";

const BYTE_ORDER_MARK = /^\ufeff/;

export async function performRequest(
  transport: Transport,
  url: URL,
  request: HttpRequest,
  signals: Signals,
  beforeSend?: SendHook,
): Promise<HttpResponse> {
  const body = encodeBody(request);
  const method = request.method ?? (body ? "POST" : "GET");
  const { safe = method === "GET", timeoutMs = 30_000, maxBytes = 16 * 2 ** 20 } = request;
  const outgoing: Outgoing = {
    method,
    url,
    headers: lowerCased(request.headers),
    body,
    ...(!safe && { beforeSend, inSeries: request.inSeries }),
  };
  let sent = false;

  const once = (): Promise<HttpResponse> =>
    withTimeout(signals, timeoutMs, async (attemptSignal) => {
      const incoming = await transport.send(outgoing, safe, attemptSignal);
      sent = true;
      return toResponse(incoming, await readText(incoming, maxBytes), request);
    });

  if (!safe) return once();
  await beforeSend?.().catch((cause: unknown) => {
    throw transportError(url.host, cause, false);
  });
  for (let attempt = 0; ; attempt++) {
    try {
      const response = await once();
      const again =
        !response.ok &&
        isTransient(response.status) &&
        (await waitToRetry(attempt, signals, response.retryAfterMs));
      if (!again) return response;
    } catch (error) {
      if (!(error instanceof TransportError)) throw error;
      sent ||= error.sent;
      const again = error.kind === "network" && (await waitToRetry(attempt, signals));
      if (!again) throw sent ? error.afterSending() : error;
    }
  }
}

export async function readText({ host, headers, body }: Incoming, maxBytes: number): Promise<string> {
  const checkSize = (bytes: number): void => {
    if (bytes > maxBytes)
      throw transportError(host, new RequestFault("too_large", `it is over ${maxBytes} bytes`), true);
  };
  checkSize(Number(headers["content-length"]));
  // Decodes chunk by chunk. Buffering first would hold a large response, such as an image, in memory three times.
  const decoder = new StringDecoder();
  let text = "";
  let bytes = 0;
  for await (const chunk of body) {
    bytes += chunk.length;
    checkSize(bytes);
    text += decoder.write(chunk);
  }
  return (text + decoder.end()).replace(BYTE_ORDER_MARK, "");
}

function toResponse({ status, headers }: Incoming, text: string, { isAnswer }: HttpRequest): HttpResponse {
  const json = parseJson(text);
  return {
    status,
    ok: status < 300 || (isAnswer?.(json) ?? false),
    headers,
    text,
    json,
    retryAfterMs: retryAfterMs(headers),
  };
}

function parseJson(text: string): unknown {
  // A thrown error costs more than most replies do to parse.
  if (!/^\s*[[{"\dtfn-]/.test(text)) return undefined;
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
