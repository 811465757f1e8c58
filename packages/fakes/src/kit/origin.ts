import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import type { Faults } from "./faults.ts";
import { type ErrorReply, type Refusals, withDefaults } from "./refusals.ts";
import { Refusal, type Reply } from "./reply.ts";
import { type FakeRequest, readRequest } from "./request.ts";
import type { RequestLog } from "./request-log.ts";
import { respond } from "./respond.ts";
import type { Route } from "./routes.ts";

export interface Service {
  /** The first route that matches takes the request. */
  routes: readonly Route[];
  /** An error in the provider's own shape: for unknown paths, a wrong key (401) and injected faults. */
  error: ErrorReply;
  refusals?: Partial<Refusals>;
  /** Whether the request carries the right key. Omitted where the service needs none. */
  authorized?: (request: FakeRequest) => boolean;
}

export interface Origin {
  url: string;
  serve(service: Service): void;
  goOffline(): void;
  goOnline(): Promise<void>;
  close(): Promise<void>;
}

/** Listens on a free loopback port. The service comes second because it may need the address. */
export async function openOrigin(log: RequestLog, faults: Faults): Promise<Origin> {
  // Idle sockets stay open: closing one just as a client reuses it would be a fault that nobody asked for.
  const server = createServer({ keepAliveTimeout: 0, requestTimeout: 0 }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  const url = `http://127.0.0.1:${port}`;
  const underWay = new Set<ServerResponse>();

  /** No connection may outlast its request while the origin is offline, or a client would still get through. */
  function track(response: ServerResponse): void {
    underWay.add(response);
    if (!server.listening) response.shouldKeepAlive = false;
    response.on("close", () => {
      underWay.delete(response);
      if (!server.listening) server.closeIdleConnections();
    });
  }

  async function answer(service: Service, message: IncomingMessage, response: ServerResponse): Promise<void> {
    const request = await readRequest(message);
    const route = service.routes.find((candidate) => candidate.match(request));
    request.params = route?.match(request) ?? {};
    const error = (status: number, text: string): Reply => service.error(status, text, request);
    const handle = async (): Promise<Reply> => {
      if (!route) return error(404, `No route for ${request.method} ${request.path}`);
      if (service.authorized?.(request) === false) return error(401, "Invalid API key");
      try {
        return await route.handle(request);
      } catch (thrown) {
        return thrown instanceof Refusal ? thrown.reply : error(500, `The fake itself failed: ${thrown}`);
      }
    };
    await respond(
      { request, response, handle, error, refusals: withDefaults(service.refusals, service.error) },
      faults.next(log.add(route?.name ?? "unmatched", url, request)),
    );
  }

  return {
    url,
    serve(service) {
      server.on("request", (message, response) => {
        track(response);
        // Clients are killed mid-request on purpose.
        answer(service, message, response).catch(() => response.destroy());
      });
    },
    goOffline() {
      server.close();
      for (const response of underWay) response.shouldKeepAlive = false;
    },
    async goOnline() {
      if (!server.listening) await once(server.listen(port, "127.0.0.1"), "listening");
    },
    close: () =>
      new Promise((resolve) => {
        server.close(() => resolve());
        server.closeAllConnections();
      }),
  };
}
