import type { IncomingMessage, ServerResponse } from "node:http";
import { explain, LonghaulError } from "@longhaul/contracts";
import { LOCAL_OWNER } from "@longhaul/job-engine";
import {
  localhostAllowedHostnames,
  validateHostHeader,
  validateOriginHeader,
} from "@modelcontextprotocol/server";
import { HttpError } from "./access.ts";
import { rateLimit } from "./rate-limit.ts";
import { ROUTES, type Route, type RouteContext, sendJson } from "./routes.ts";

/** Routes each request, and applies the route's access checks before any of the body is read. */
export class Dispatcher {
  readonly #context: RouteContext;
  readonly #count: (owner: string) => void;
  readonly #inFlight = new Set<Promise<void>>();
  #closed = false;

  constructor(context: RouteContext) {
    this.#context = context;
    this.#count = rateLimit(context.settings.requestsPerMinute);
  }

  handle(request: IncomingMessage, response: ServerResponse): void {
    const handling = this.#answer(request, response).finally(() => this.#inFlight.delete(handling));
    if (!isNotificationStream(request)) this.#inFlight.add(handling);
  }

  /** Turns new work away, and resolves once the requests under way are answered. */
  async close(): Promise<void> {
    this.#closed = true;
    await Promise.all(this.#inFlight);
  }

  async #answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const { log } = this.#context.runtime;
    const startedAt = performance.now();
    const [path = ""] = (request.url ?? "").split("?");
    const route = ROUTES.find(
      (each) => path === each.path || (each.below && path.startsWith(`${each.path}/`)),
    );
    let owner = LOCAL_OWNER;
    try {
      if (!route) throw new HttpError(404, "Not found. MCP is served at /mcp.");
      owner = await this.#authorize(route, request);
      await route.serve(
        { request, response, owner, tail: decoded(path.slice(route.path.length + 1)) },
        this.#context,
      );
    } catch (error) {
      this.#sendError(error, request, response);
    }
    // Logs the route and not the path, because the path of a download link is a secret.
    log.debug("Request", {
      method: request.method,
      route: route?.path,
      status: response.statusCode,
      owner: owner || undefined,
      ms: Math.round(performance.now() - startedAt),
    });
  }

  async #authorize({ methods, openTo }: Route, request: IncomingMessage): Promise<string> {
    const { access, settings } = this.#context;
    // Health probes and metrics scrapers call a replica by its IP address, so its Host header cannot be checked.
    if (!(settings.authenticated && (openTo === "probe" || openTo === "operator")))
      this.#checkHostAndOrigin(request);
    if (!methods.includes(request.method ?? ""))
      throw new HttpError(405, "This method is not served here.", { allow: methods.join(", ") });
    if (openTo === "operator") access.authorizeOperator(request.headers.authorization);
    if (openTo !== "owner") return LOCAL_OWNER;

    const owner = await access.ownerOf(request.headers.authorization);
    this.#count(owner);
    if (this.#closed) throw new HttpError(503, "This server is shutting down.", { "retry-after": "1" });
    return owner;
  }

  /** Keeps web pages out, which could otherwise reach a private address directly or by DNS rebinding. */
  #checkHostAndOrigin({ headers: { host, origin } }: IncomingMessage): void {
    const { publicUrl, exposed } = this.#context.settings;
    const names = [...localhostAllowedHostnames(), ...(publicUrl ? [new URL(publicUrl).hostname] : [])];
    // An exposed server without a public URL has no name to check Host against, and relies on its tokens.
    const checks = [
      validateOriginHeader(origin, names),
      ...(exposed && !publicUrl ? [] : [validateHostHeader(host, names)]),
    ];
    for (const check of checks)
      if (!check.ok) throw new HttpError(403, `${check.message}. See LONGHAUL_PUBLIC_URL.`);
  }

  #sendError(error: unknown, request: IncomingMessage, response: ServerResponse): void {
    if (response.headersSent || response.destroyed) return void response.destroy();
    const isBadRequest = error instanceof LonghaulError && !error.cause;
    if (!(error instanceof HttpError) && !isBadRequest)
      this.#context.runtime.log.error("A request failed", { reason: explain(error) });
    const { status, message, headers } =
      error instanceof HttpError
        ? error
        : isBadRequest
          ? new HttpError(400, explain(error))
          : new HttpError(503, "The server cannot answer just now. Its log has the reason.");
    // Closes the connection, or Node would read the rest of the rejected body, however long it is.
    sendJson(
      response,
      status,
      { error: message },
      { ...headers, ...(!request.complete && { connection: "close" }) },
    );
  }
}

/** A notification stream stays open until its client closes it, so a drain must not wait for it. */
function isNotificationStream({ method, url, headers }: IncomingMessage): boolean {
  return (method === "GET" && !!url?.startsWith("/mcp")) || headers["mcp-method"] === "subscriptions/listen";
}

function decoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    throw new HttpError(400, "The path is not properly percent-encoded.");
  }
}
