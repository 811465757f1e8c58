import { lookup as systemLookup } from "node:dns";
import type { LookupFunction } from "node:net";
import type { TransportError } from "@longhaul/contracts";
import type { Dispatcher } from "undici";
import { unlessAborted } from "./abort.ts";
import { AddressGuard } from "./address.ts";
import { openConnection, openPool } from "./connections.ts";
import { RequestFault, transportError } from "./errors.ts";
import { exchange, type Incoming, type Outgoing } from "./exchange.ts";
import { proxyFor } from "./proxy.ts";
import type { HttpClientOptions } from "./types.ts";
import { isHttp } from "./url.ts";

const MAX_REDIRECTS = 10;
/** Servers keep an idle connection for five seconds or more, so one that was used this recently is not stale. */
const FRESH_MS = 1_000;
const REDIRECTS = new Set([301, 302, 303, 307, 308]);

/** The headers kept on a redirect to an untrusted origin. Any other may be a secret meant for the first one. */
const CROSS_ORIGIN_HEADERS = new Set(["accept", "accept-encoding", "content-type", "if-range", "range"]);

/** Sends requests and follows redirects. For each hop it checks the address, and picks the pool and the credentials. */
export class Transport {
  readonly #options: HttpClientOptions;
  readonly #trusted: ReadonlySet<string | undefined>;
  readonly #lookup: LookupFunction;
  readonly #guard: AddressGuard | undefined;
  readonly #pools = new Map<string, Promise<Dispatcher>>();
  readonly #lifetime = new AbortController();

  constructor(options: HttpClientOptions) {
    const { baseUrl = "", trustedOrigins = [], allowPrivate, lookup = systemLookup } = options;
    const base = allowPrivate === undefined ? URL.parse(baseUrl) : null;
    this.#options = options;
    this.#trusted = new Set([baseUrl, ...trustedOrigins].map((url) => URL.parse(url)?.origin));
    this.#lookup = lookup;
    this.#guard = allowPrivate ? undefined : new AddressGuard(lookup, base ?? undefined);
  }

  /** One attempt. It holds its connection until the body ends or `signal` fires. */
  async send(outgoing: Outgoing, safe: boolean, signal: AbortSignal): Promise<Incoming> {
    const start = performance.now();
    let incoming: Incoming | undefined;
    try {
      incoming = await (safe ? this.#follow(outgoing, signal) : this.#hop(outgoing, false, signal));
      return incoming;
    } finally {
      const ms = performance.now() - start;
      this.#options.onResponse?.({ method: outgoing.method, status: incoming?.status, ms });
    }
  }

  close(): void {
    this.#lifetime.abort(new RequestFault("cancelled", "the client is closed"));
  }

  async #follow(first: Outgoing, signal: AbortSignal): Promise<Incoming> {
    let outgoing = first;
    for (let hops = 0; hops <= MAX_REDIRECTS; hops++) {
      const incoming = await this.#hop(outgoing, true, signal).catch((error: TransportError) => {
        throw hops > 0 ? error.afterSending() : error;
      });
      const { location } = incoming.headers;
      const url = REDIRECTS.has(incoming.status) && location && URL.parse(location, outgoing.url.href);
      if (!url) return incoming;
      outgoing = this.#redirect(outgoing, incoming.status, url);
    }
    throw transportError(first.url.host, new RequestFault("invalid", "it redirects too many times"), true);
  }

  #redirect(from: Outgoing, status: number, url: URL): Outgoing {
    const keepsAll = url.origin === from.url.origin || this.#trusted.has(url.origin);
    const kept = Object.entries(from.headers).filter(([name]) => keepsAll || CROSS_ORIGIN_HEADERS.has(name));
    const headers = Object.fromEntries(kept);
    const becomesGet = status === 303 || (status < 303 && from.method === "POST");
    return becomesGet ? { method: "GET", url, headers } : { ...from, url, headers };
  }

  async #hop(outgoing: Outgoing, safe: boolean, signal: AbortSignal): Promise<Incoming> {
    const { url } = outgoing;
    const trusted = this.#trusted.has(url.origin);
    const { pool, label } = await this.#connect(outgoing, trusted, safe, signal).catch((cause: unknown) => {
      throw transportError(url.host || url.protocol, cause, false);
    });
    const credentials = lowerCased(trusted ? this.#options.credentials : undefined);
    return exchange(pool, { ...outgoing, headers: { ...credentials, ...outgoing.headers } }, signal, label);
  }

  async #connect(
    { url, inSeries }: Outgoing,
    trusted: boolean,
    safe: boolean,
    signal: AbortSignal,
  ): Promise<{ pool: Dispatcher; label: string }> {
    this.#lifetime.signal.throwIfAborted();
    if (!isHttp(url)) throw new RequestFault("blocked", "only http and https URLs are allowed");
    const proxy = proxyFor(url, this.#options.env ?? process.env);
    const label = proxy ? `${url.host} through the proxy ${proxy.host}` : url.host;
    const guard = trusted ? undefined : this.#guard;
    if (guard) await unlessAborted(guard.checkUrl(url, proxy !== undefined), signal);
    const route = { proxy, lookup: guard && !proxy ? guard.lookup : this.#lookup };
    // An unsafe request gets a new connection: if it failed on a stale pooled one, it might or might not be billed.
    if (!safe && !inSeries) return { pool: await openConnection(url.origin, route, signal), label };
    const key = `${safe} ${proxy?.href ?? (guard ? "guarded" : "direct")}`;
    const pool = this.#pools.get(key) ?? openPool(route, this.#lifetime.signal, safe ? undefined : FRESH_MS);
    this.#pools.set(key, pool);
    return { pool: await pool, label };
  }
}

export function lowerCased(headers: Record<string, string> = {}): Record<string, string> {
  return Object.fromEntries(Object.entries(headers).map(([name, value]) => [name.toLowerCase(), value]));
}
