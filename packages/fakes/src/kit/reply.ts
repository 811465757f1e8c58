export interface Reply {
  status: number;
  headers: Record<string, string>;
  /** Chunks are streamed; their reply sets its own `content-length`. */
  body: Uint8Array | Iterable<Uint8Array>;
}

export function json(value: unknown, status = 200, headers: Record<string, string> = {}): Reply {
  return text(JSON.stringify(value), status, { "content-type": "application/json", ...headers });
}

export function text(body: string, status = 200, headers: Record<string, string> = {}): Reply {
  return { status, headers: { "content-type": "text/plain", ...headers }, body: Buffer.from(body) };
}

export function empty(status: number, headers: Record<string, string> = {}): Reply {
  return { status, headers, body: new Uint8Array() };
}

/** Thrown anywhere below a route's handler to answer at once. */
export class Refusal extends Error {
  readonly reply: Reply;

  constructor(reply: Reply) {
    super(`Refused with HTTP ${reply.status}`);
    this.reply = reply;
  }
}

export function refuse(reply: Reply): never {
  throw new Refusal(reply);
}
