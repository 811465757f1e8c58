import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { explain, LonghaulError } from "@longhaul/job-engine";
import { toNodeHandler } from "@modelcontextprotocol/node";
import {
  hostHeaderValidationResponse,
  localhostAllowedHostnames,
  localhostAllowedOrigins,
  originValidationResponse,
} from "@modelcontextprotocol/server";
import { createMcpServer } from "../mcp/create-server.ts";
import type { Runtime } from "../runtime.ts";
import { SERVER_CARD_PATH, serverCard } from "./server-card.ts";
import { type McpEndpoint, mcpEndpoint } from "./sessions.ts";

const LOOPBACK = ["127.0.0.1", "localhost", "::1"];

export interface Address {
  host: string;
  port: number;
}

/** Serves Streamable HTTP until `stopped` aborts. */
export async function runHttp(
  runtime: Runtime,
  { host, port }: Address,
  stopped: AbortSignal,
): Promise<void> {
  if (!LOOPBACK.includes(host)) {
    throw new LonghaulError(`On ${host}, anyone who reaches this server could spend its keys`, {
      remedy: "Bind 127.0.0.1",
    });
  }
  const endpoint = mcpEndpoint(() => createMcpServer(runtime));
  const listener = createServer(
    toNodeHandler({ fetch: async (request) => route(request, endpoint, runtime) }),
  );
  await once(listener.listen(port, host), "listening").catch((error: unknown) => {
    throw new LonghaulError(`Port ${port} cannot be used: ${explain(error)}`, {
      remedy: "Choose another with --port",
    });
  });
  const bound = (listener.address() as AddressInfo).port;
  runtime.log.info(`Listening on http://${host.includes(":") ? `[${host}]` : host}:${bound}/mcp`);

  if (!stopped.aborted) await once(stopped, "abort");
  listener.close();
  await endpoint.close();
  listener.closeAllConnections();
}

function route(request: Request, endpoint: McpEndpoint, runtime: Runtime): Response | Promise<Response> {
  // A web page can reach loopback, directly or by rebinding its own name.
  const refusal =
    hostHeaderValidationResponse(request, localhostAllowedHostnames()) ??
    originValidationResponse(request, localhostAllowedOrigins());
  if (refusal) return refusal;

  switch (new URL(request.url).pathname) {
    case "/mcp":
      return endpoint.fetch(request);
    case "/health":
      return Response.json({ status: "ok" });
    case SERVER_CARD_PATH:
      return Response.json(serverCard(runtime));
    default:
      return Response.json({ error: "Not found. MCP is served at /mcp." }, { status: 404 });
  }
}
