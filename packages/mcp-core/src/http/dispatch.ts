import type { IncomingMessage, ServerResponse } from "node:http";
import { explain, LonghaulError } from "@longhaul/contracts";
import { LOCAL_OWNER } from "@longhaul/job-engine";
import {
  localhostAllowedHostnames,
  validateHostHeader,
  validateOriginHeader,
} from "@modelcontextprotocol/server";
import { Refusal } from "./access.ts";
import { rateLimit } from "./rate-limit.ts";
import { ROUTES, type Route, type Site, sendJson } from "./routes.ts";

/** Takes each request through the checks that its route asks for. Nothing of a body is read before they pass. */
export class Dispatcher {
  readonly #site: Site;
  readonly #count: (owner: string) => void;
  readonly #underWay = new Set<Promise<void>>();
  #closed = false;

  constructor(site: Site) {
    this.#site = site;
    this.#count = rateLimit(site.settings.requestsPerMinute);
  }

  handle(request: IncomingMessage, response: ServerResponse): void {
    const handling = this.#answer(request, response).finally(() => this.#underWay.delete(handling));
    if (!isEndless(request)) this.#underWay.add(handling);
  }

  /** Turns new work away, and resolves once the requests under way are answered. */
  async close(): Promise<void> {
    this.#closed = true;
    await Promise.all(this.#underWay);
  }

  async #answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const { log } = this.#site.runtime;
    const startedAt = performance.now();
    const [path = ""] = (request.url ?? "").split("?");
    const route = ROUTES.find(
      (each) => path === each.path || (each.below && path.startsWith(`${each.path}/`)),
    );
    let owner = LOCAL_OWNER;
    try {
      if (!route) throw new Refusal(404, "Not found. MCP is served at /mcp.");
      owner = await this.#admit(route, request);
      await route.serve(
        { request, response, owner, tail: decoded(path.slice(route.path.length + 1)) },
        this.#site,
      );
    } catch (error) {
      this.#refuse(error, request, response);
    }
    // The route and not the path, since a link's path is its secret.
    log.debug("Request", {
      method: request.method,
      route: route?.path,
      status: response.statusCode,
      owner: owner || undefined,
      ms: Math.round(performance.now() - startedAt),
    });
  }

  async #admit({ methods, openTo }: Route, request: IncomingMessage): Promise<string> {
    const { access, settings } = this.#site;
    // Probes and scrapers call a replica by its own address.
    if (!(settings.authenticated && (openTo === "probe" || openTo === "operator"))) this.#checkNames(request);
    if (!methods.includes(request.method ?? ""))
      throw new Refusal(405, "This method is not served here.", { allow: methods.join(", ") });
    if (openTo === "operator") access.admitOperator(request.headers.authorization);
    if (openTo !== "owner") return LOCAL_OWNER;

    const owner = await access.ownerOf(request.headers.authorization);
    this.#count(owner);
    if (this.#closed) throw new Refusal(503, "This server is shutting down.", { "retry-after": "1" });
    return owner;
  }

  /** A web page can reach a private address, directly or by rebinding its own name. */
  #checkNames({ headers: { host, origin } }: IncomingMessage): void {
    const { publicUrl, exposed } = this.#site.settings;
    const names = [...localhostAllowedHostnames(), ...(publicUrl ? [new URL(publicUrl).hostname] : [])];
    // An exposed server that was not told its name cannot know a wrong one, and has its tokens to rely on.
    const checks = [
      validateOriginHeader(origin, names),
      ...(exposed && !publicUrl ? [] : [validateHostHeader(host, names)]),
    ];
    for (const check of checks)
      if (!check.ok) throw new Refusal(403, `${check.message}. See LONGHAUL_PUBLIC_URL.`);
  }

  #refuse(error: unknown, request: IncomingMessage, response: ServerResponse): void {
    if (response.headersSent || response.destroyed) return void response.destroy();
    const isCallers = error instanceof LonghaulError && !error.cause;
    if (!(error instanceof Refusal) && !isCallers)
      this.#site.runtime.log.error("A request failed", { reason: explain(error) });
    const { status, message, headers } =
      error instanceof Refusal
        ? error
        : isCallers
          ? new Refusal(400, explain(error))
          : new Refusal(503, "The server cannot answer just now. Its log has the reason.");
    // Otherwise the rest of a refused body would be read, however long it is.
    sendJson(
      response,
      status,
      { error: message },
      { ...headers, ...(!request.complete && { connection: "close" }) },
    );
  }
}

/** A stream of notifications, which only its client ends. */
function isEndless({ method, url, headers }: IncomingMessage): boolean {
  return (method === "GET" && !!url?.startsWith("/mcp")) || headers["mcp-method"] === "subscriptions/listen";
}

function decoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    throw new Refusal(400, "The path is not properly percent-encoded.");
  }
}
