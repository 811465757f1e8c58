import { setMaxListeners } from "node:events";
import type { LookupFunction } from "node:net";
import type { Agent, Dispatcher, ProxyAgent } from "undici";

export interface Route {
  proxy: URL | undefined;
  lookup: LookupFunction;
}

/** Opens a pool that lives until `signal` fires. Its idle sockets do not keep the process alive. */
export async function openPool({ proxy, lookup }: Route, signal: AbortSignal): Promise<Dispatcher> {
  // Sockets follow the signal themselves, since undici cannot end one that is still connecting.
  const connect = { lookup, signal };
  setMaxListeners(0, signal);
  const pool = proxy
    ? new (await loadProxyAgent())({ uri: proxy.href, proxyTls: connect })
    : new (await loadAgent())({ connect });
  signal.throwIfAborted();
  signal.addEventListener("abort", () => void pool.destroy(signal.reason));
  return pool;
}

/** undici's index also loads fetch, WebSocket, caches and mocks, which only a proxy's user has to pay for. */
async function loadAgent(): Promise<typeof Agent> {
  // @ts-expect-error undici declares this class's type only through its index.
  return (await import("undici/lib/dispatcher/agent.js")).default;
}

/** In a bundle, a CommonJS package that is loaded on use has no named exports. */
async function loadProxyAgent(): Promise<typeof ProxyAgent> {
  return (await import("undici")).default.ProxyAgent;
}
