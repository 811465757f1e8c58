import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { hostname } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { explain, LonghaulError } from "@longhaul/contracts";
import { createMcpServer } from "../mcp/create-server.ts";
import type { Runtime } from "../server-definition.ts";
import { Access } from "./access.ts";
import { Dispatcher } from "./dispatch.ts";
import { createMetrics } from "./metrics.ts";
import { FILES_PATH } from "./routes.ts";
import { mcpEndpoint } from "./sessions.ts";
import { readHttpSettings } from "./settings.ts";

const WILDCARD_HOSTS = ["0.0.0.0", "::"];
/** Longer than any tool call. A file transfer that outlasts it is cut, and can be resumed on another replica. */
const DRAIN_TIMEOUT_MS = 50_000;
/** Longer than load balancers keep an idle connection, so that none is closed under a request. */
const KEEP_ALIVE_MS = 75_000;

export interface Address {
  host: string;
  port: number;
}

/** Serves Streamable HTTP until `stopped` aborts, and then drains. */
export async function runHttp(
  runtime: Runtime,
  { host, port }: Address,
  stopped: AbortSignal,
): Promise<void> {
  const { engine, env, log } = runtime;
  const settings = readHttpSettings(env, host);
  const metrics = createMetrics(runtime);
  const oauthVerifier = settings.oauth && (await import("./oauth.ts")).oauthVerifier;

  const listener = createServer({ keepAliveTimeout: KEEP_ALIVE_MS });
  await once(listener.listen(port, host), "listening").catch((error: unknown) => {
    throw new LonghaulError(`Port ${port} cannot be used: ${explain(error)}`, {
      remedy: "Choose another with --port",
    });
  });
  const urlOf = (name: string): string =>
    `http://${name.includes(":") ? `[${name}]` : name}:${(listener.address() as AddressInfo).port}`;
  const baseUrl = settings.publicUrl ?? urlOf(WILDCARD_HOSTS.includes(host) ? hostname() : host);
  const resource = new URL(`${baseUrl}/mcp`);

  const access = new Access(
    settings,
    resource,
    settings.oauth && oauthVerifier?.(settings.oauth, resource, runtime),
  );
  const endpoint = mcpEndpoint(() => createMcpServer(runtime));
  const dispatcher = new Dispatcher({ runtime, settings, access, endpoint, metrics });
  listener.on("request", (request, response) => dispatcher.handle(request, response));
  engine.links.serveAt(baseUrl + FILES_PATH);
  log.info(`Listening on ${urlOf(host)}/mcp`);
  if (settings.exposed && !settings.publicUrl)
    log.warn(`Without LONGHAUL_PUBLIC_URL, links start with ${baseUrl}`);

  if (!stopped.aborted) await once(stopped, "abort");
  log.info("Draining");
  const paidRequests = engine.drain();
  await sleep(settings.drainSeconds * 1_000);
  await Promise.all([
    paidRequests,
    Promise.race([dispatcher.close(), sleep(DRAIN_TIMEOUT_MS, undefined, { ref: false })]),
  ]);
  listener.close();
  await endpoint.close();
  listener.closeAllConnections();
}
