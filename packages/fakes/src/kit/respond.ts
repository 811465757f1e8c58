import { once } from "node:events";
import type { ServerResponse } from "node:http";
import { pipeline } from "node:stream/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { slice } from "./content.ts";
import type { ActiveFault, Fault } from "./faults.ts";
import type { Refusals } from "./refusals.ts";
import { json, type Reply, text } from "./reply.ts";
import type { FakeRequest } from "./request.ts";

export interface Exchange {
  request: FakeRequest;
  response: ServerResponse;
  handle: () => Promise<Reply>;
  error: (status: number, message: string) => Reply;
  refusals: Refusals;
}

const OVERSIZED_BYTES = 256 * 2 ** 20;

/** Handles a request and sends its reply, as far as the fault allows. */
export async function respond(exchange: Exchange, active: ActiveFault | undefined): Promise<void> {
  const { request, response, handle, error, refusals } = exchange;
  if (!active) return send(response, await handle());
  const { fault, gate } = active;
  switch (fault.kind) {
    case "reset":
      response.socket?.resetAndDestroy();
      return;
    case "throttle":
      return send(response, withRetryAfter(error(429, "Too many requests"), fault.retryAfterSeconds ?? 1));
    case "overload":
      return send(response, withRetryAfter(refusals.overload(request), fault.retryAfterSeconds));
    case "no-credit":
      return send(response, refusals.noCredit(request, fault.code));
    case "zero-quota":
      return send(response, refusals.zeroQuota(request));
    case "reply": {
      const { status, body, headers = {} } = fault;
      if (body === undefined) return send(response, withHeaders(error(status, "Injected fault"), headers));
      return send(response, (typeof body === "string" ? text : json)(body as string, status, headers));
    }
    case "drop":
      await handle();
      response.destroy();
      return;
    case "error":
      await handle();
      return send(response, refusals.afterCharge(request, fault.status ?? 500));
    case "garbage":
      await handle();
      return send(response, text("<html>\u0000{not json", 200, { "content-type": "application/json" }));
    case "alter":
      return send(response, altered(await handle(), fault));
    case "oversized": {
      await handle();
      const body = slice(Buffer.from('{"padding":"'), 0, fault.bytes ?? OVERSIZED_BYTES);
      return send(response, { status: 200, headers: { "content-type": "application/json" }, body });
    }
    case "truncate":
      await sendPart(response, await handle(), fault.bytes);
      if (!fault.stall) response.socket?.end();
      return;
    case "delay":
      return sendLate(exchange, sleep(fault.ms, undefined, { ref: false }), fault.before);
    case "hold":
      return sendLate(exchange, gate.opened, fault.before);
    case "stall":
      if (!fault.before) await handle();
      return;
  }
}

function altered(reply: Reply, { status = reply.status, change }: Extract<Fault, { kind: "alter" }>): Reply {
  return change ? json(change(JSON.parse(String(reply.body))), status, reply.headers) : { ...reply, status };
}

function withRetryAfter(reply: Reply, seconds: number | undefined): Reply {
  return seconds === undefined ? reply : withHeaders(reply, { "retry-after": String(seconds) });
}

function withHeaders(reply: Reply, headers: Record<string, string>): Reply {
  return { ...reply, headers: { ...reply.headers, ...headers } };
}

/** Writes the status and headers, and returns the body's chunks. */
function begin(response: ServerResponse, { status, headers, body }: Reply): Iterable<Uint8Array> {
  const whole = body instanceof Uint8Array;
  if (whole) response.setHeader("content-length", body.length);
  response.setHeaders(new Headers(headers)).writeHead(status);
  return whole ? [body] : body;
}

function send(response: ServerResponse, reply: Reply): Promise<void> {
  return pipeline(begin(response, reply), response);
}

async function sendPart(response: ServerResponse, reply: Reply, bytes: number | undefined): Promise<void> {
  const chunks = begin(response, reply);
  response.flushHeaders();
  let left = bytes ?? Math.floor(Number(response.getHeader("content-length") ?? 0) / 2);
  for (const chunk of chunks) {
    if (left <= 0) return;
    if (!response.write(chunk.subarray(0, left))) await once(response, "drain");
    left -= chunk.length;
  }
}

async function sendLate(exchange: Exchange, wait: Promise<void>, before = false): Promise<void> {
  if (before) await wait;
  const reply = await exchange.handle();
  await wait;
  return send(exchange.response, reply);
}
