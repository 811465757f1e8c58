import { createHash } from "node:crypto";
import { LOCAL_OWNER } from "@longhaul/job-engine";
import type { HttpSettings } from "./settings.ts";

export const METADATA_PATH = "/.well-known/oauth-protected-resource";

/** Ends a request with an HTTP error. */
export class HttpError extends Error {
  readonly status: number;
  readonly headers: Record<string, string>;

  constructor(status: number, message: string, headers: Record<string, string> = {}) {
    super(message);
    this.status = status;
    this.headers = headers;
  }
}

/** Gives the owner, or why the token is no good. */
export type TokenVerifier = (
  token: string,
) => Promise<{ owner: string } | { error: "invalid_token" | "insufficient_scope" }>;

/** Authenticates requests, by static bearer token or OAuth. */
export class Access {
  readonly #settings: HttpSettings;
  readonly #resource: URL;
  readonly #verify: TokenVerifier | undefined;
  /** Owner names, keyed by the token's hash so that lookup times reveal nothing about a token. */
  readonly #owners: Map<string, string>;

  constructor(settings: HttpSettings, resource: URL, verify: TokenVerifier | undefined) {
    this.#settings = settings;
    this.#resource = resource;
    this.#verify = verify;
    this.#owners = new Map(settings.tokens.map(({ name, token }) => [hash(token), name]));
  }

  async ownerOf(authorization: string | undefined): Promise<string> {
    if (!this.#settings.authenticated) return LOCAL_OWNER;
    const token = bearerIn(authorization);
    if (!token) throw this.#challenge(undefined);
    const named = this.#owners.get(hash(token));
    if (named) return named;
    const verdict = (await this.#verify?.(token)) ?? { error: "invalid_token" };
    if ("owner" in verdict) return verdict.owner;
    throw this.#challenge(verdict.error);
  }

  /** Metrics cover every owner's work, so they need the metrics token, and no owner's token will do. */
  authorizeOperator(authorization: string | undefined): void {
    const { authenticated, metricsToken } = this.#settings;
    if (!authenticated && !metricsToken) return;
    if (metricsToken && hash(bearerIn(authorization) ?? "") === hash(metricsToken)) return;
    throw new HttpError(401, "Metrics need the token in LONGHAUL_METRICS_TOKEN.", {
      "www-authenticate": "Bearer",
    });
  }

  /** The OAuth protected resource metadata of RFC 9728. */
  metadata(): Record<string, unknown> {
    const { oauth } = this.#settings;
    if (!oauth) throw new HttpError(404, "This server takes no OAuth tokens.");
    return {
      resource: this.#resource.href,
      authorization_servers: [oauth.issuer],
      bearer_methods_supported: ["header"],
      scopes_supported: oauth.scope && [oauth.scope],
    };
  }

  #challenge(error: "invalid_token" | "insufficient_scope" | undefined): HttpError {
    const { oauth } = this.#settings;
    const { origin, pathname } = this.#resource;
    const parameters = Object.entries({
      realm: "longhaul",
      error,
      scope: oauth?.scope,
      resource_metadata: oauth && origin + METADATA_PATH + pathname,
    }).flatMap(([name, value]) => (value ? `${name}="${value}"` : []));
    const headers = { "www-authenticate": `Bearer ${parameters.join(", ")}` };
    if (error === "insufficient_scope")
      return new HttpError(403, `The token lacks the scope ${oauth?.scope}.`, headers);
    return new HttpError(
      401,
      error ? "The token is not valid." : "Send `Authorization: Bearer <token>`.",
      headers,
    );
  }
}

function bearerIn(authorization = ""): string | undefined {
  return /^Bearer +(\S+)$/i.exec(authorization)?.[1];
}

function hash(token: string): string {
  return createHash("sha256").update(token).digest("hex");
}
