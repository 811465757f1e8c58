import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import type { Faults } from "./faults.ts";
import { Refusal, type Reply } from "./reply.ts";
import { type FakeRequest, readRequest } from "./request.ts";
import type { RequestLog } from "./request-log.ts";
import { respond } from "./respond.ts";
import type { Route } from "./routes.ts";

export interface Service {
  /** The first route that matches takes the request. */
  routes: readonly Route[];
  /** An error in the provider's own shape: for unknown paths, a wrong key (401) and injected faults. */
  error: (status: number, message: string, request: FakeRequest) => Reply;
  /** Whether the request carries the right key. Omitted where the service needs none. */
  authorized?: (request: FakeRequest) => boolean;
}

export interface Origin {
  url: string;
  serve(service: Service): void;
  close(): Promise<void>;
}

/** Listens on a free loopback port. The service comes second because it may need the address. */
export async function openOrigin(log: RequestLog, faults: Faults): Promise<Origin> {
  // Idle sockets stay open: closing one just as a client reuses it would be a fault that nobody asked for.
  const server = createServer({ keepAliveTimeout: 0, requestTimeout: 0 }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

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
      { response, handle, error },
      faults.next(log.add(route?.name ?? "unmatched", url, request)),
    );
  }

  return {
    url,
    serve(service) {
      server.on("request", (message, response) => {
        // Clients are killed mid-request on purpose.
        answer(service, message, response).catch(() => response.destroy());
      });
    },
    close: () =>
      new Promise((resolve) => {
        server.close(() => resolve());
        server.closeAllConnections();
      }),
  };
}
