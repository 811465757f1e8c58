import { setMaxListeners } from "node:events";
import type { LookupFunction } from "node:net";
import type { Agent, Client, Dispatcher, ProxyAgent } from "undici";

export interface Route {
  proxy: URL | undefined;
  lookup: LookupFunction;
}

/** For one request. A pool would cost several times as much to set up. */
export async function openConnection(origin: string, route: Route, signal: AbortSignal): Promise<Dispatcher> {
  if (route.proxy) return openPool(route, signal);
  return until(signal, new (await loadClient())(origin, { connect: { lookup: route.lookup, signal } }));
}

/** Opens a pool that lives until `signal` fires. Its idle sockets do not keep the process alive. */
export async function openPool(
  { proxy, lookup }: Route,
  signal: AbortSignal,
  idleMs?: number,
): Promise<Dispatcher> {
  const keepAlive = { keepAliveTimeout: idleMs, keepAliveMaxTimeout: idleMs };
  // The signal goes to the sockets too, since undici cannot close one that is still connecting.
  const connect = { lookup, signal };
  const pool = proxy
    ? new (await loadProxyAgent())({ uri: proxy.href, proxyTls: connect, ...keepAlive })
    : new (await loadAgent())({ connect, ...keepAlive });
  return until(signal, pool);
}

function until(signal: AbortSignal, dispatcher: Dispatcher): Dispatcher {
  signal.throwIfAborted();
  setMaxListeners(0, signal);
  signal.addEventListener("abort", () => void dispatcher.destroy(signal.reason));
  return dispatcher;
}

/** Imports the agent alone: undici's index also loads fetch, WebSocket, caches and mocks, which is slow. */
async function loadAgent(): Promise<typeof Agent> {
  // @ts-expect-error undici declares this class's type only through its index.
  return (await import("undici/lib/dispatcher/agent.js")).default;
}

async function loadClient(): Promise<typeof Client> {
  // @ts-expect-error As for the agent.
  return (await import("undici/lib/dispatcher/client.js")).default;
}

/** Goes through `default`, because in a bundle a dynamically imported CommonJS package has no named exports. */
async function loadProxyAgent(): Promise<typeof ProxyAgent> {
  return (await import("undici")).default.ProxyAgent;
}
