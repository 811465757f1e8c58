import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { createServer, type IncomingHttpHeaders, type ServerResponse } from "node:http";
import { type AddressInfo, connect, type LookupFunction, type Socket } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { HttpClient, type HttpClientOptions } from "../src/index.ts";

export interface Seen {
  method?: string;
  url?: string;
  headers: IncomingHttpHeaders;
  body: Buffer;
}

export type Reply = (response: ServerResponse, request: Seen) => unknown;

export const answer =
  (status: number, body: string | Buffer = "", headers = {}): Reply =>
  (response) =>
    response.writeHead(status, headers).end(body);
export const redirect = (location: string, status = 302) => answer(status, "", { location });
export const reset: Reply = (response) => response.socket?.resetAndDestroy();
export const stall: Reply = () => {};

/** A server that gives these replies in turn, and then the last one for ever. */
export async function serve(...replies: Reply[]) {
  const seen: Seen[] = [];
  const sockets: Socket[] = [];
  const server = createServer(async (incoming, response) => {
    const { method, url, headers } = incoming;
    const request = { method, url, headers, body: await buffer(incoming).catch(() => Buffer.alloc(0)) };
    (replies[seen.push(request) - 1] ?? replies.at(-1))(response, request);
  });
  server.keepAliveTimeout = 600_000;
  server.on("connection", (socket) => sockets.push(socket));
  await once(server.listen(0, "127.0.0.1"), "listening");
  const stop = async () => {
    for (const socket of sockets) socket.destroy();
    await new Promise((resolve) => server.close(resolve));
  };
  onTestFinished(stop);
  const { port } = server.address() as AddressInfo;
  return { server, port, url: `http://127.0.0.1:${port}`, seen, sockets, stop };
}

/** A proxy that joins every tunnel to one loopback port, whatever was asked for, or else does `instead`. */
export async function serveProxy(to: number | ((socket: Socket) => unknown)) {
  const { server, url } = await serve(answer(405));
  const tunnels: { target?: string; headers: IncomingHttpHeaders }[] = [];
  server.on("connect", (request, socket: Socket) => {
    tunnels.push({ target: request.url, headers: request.headers });
    socket.on("error", () => {});
    if (typeof to !== "number") return to(socket);
    socket.write("HTTP/1.1 200 OK\r\n\r\n");
    socket.pipe(connect(to, "127.0.0.1").on("error", () => socket.destroy())).pipe(socket);
  });
  return { url, tunnels };
}

/** Resolves names under `.test` to loopback, and nothing else. */
export const lookup: LookupFunction = (hostname, { all }, callback) => {
  if (!hostname.endsWith(".test")) callback(Object.assign(new Error(hostname), { code: "ENOTFOUND" }), []);
  else if (all) callback(null, [{ address: "127.0.0.1", family: 4 }]);
  else callback(null, "127.0.0.1", 4);
};

export function clientFor(baseUrl: string | undefined, options: HttpClientOptions = {}) {
  const client = new HttpClient({ baseUrl, env: {}, lookup, ...options });
  onTestFinished(() => client.close());
  return client;
}

export async function scratchFile() {
  const folder = await mkdtemp(join(tmpdir(), "longhaul-http-"));
  onTestFinished(() => rm(folder, { recursive: true }));
  return join(folder, "result");
}
