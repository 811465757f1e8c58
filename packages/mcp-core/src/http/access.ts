import { createHash } from "node:crypto";
import { LOCAL_OWNER } from "@longhaul/job-engine";
import type { HttpSettings } from "./settings.ts";

export const METADATA_PATH = "/.well-known/oauth-protected-resource";

/** Ends a request with an HTTP error. */
export class Refusal extends Error {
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

/** Decides who is asking. */
export class Access {
  readonly #settings: HttpSettings;
  readonly #resource: URL;
  readonly #verify: TokenVerifier | undefined;
  /** By the token's hash, so that the time a look-up takes says nothing about any token. */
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

  /** Metrics add up everyone's work, so no owner's token opens them. */
  admitOperator(authorization: string | undefined): void {
    const { authenticated, metricsToken } = this.#settings;
    if (!authenticated && !metricsToken) return;
    if (metricsToken && hash(bearerIn(authorization) ?? "") === hash(metricsToken)) return;
    throw new Refusal(401, "Metrics need the token in LONGHAUL_METRICS_TOKEN.", {
      "www-authenticate": "Bearer",
    });
  }

  /** As in RFC 9728. */
  metadata(): Record<string, unknown> {
    const { oauth } = this.#settings;
    if (!oauth) throw new Refusal(404, "This server takes no OAuth tokens.");
    return {
      resource: this.#resource.href,
      authorization_servers: [oauth.issuer],
      bearer_methods_supported: ["header"],
      scopes_supported: oauth.scope && [oauth.scope],
    };
  }

  #challenge(error: "invalid_token" | "insufficient_scope" | undefined): Refusal {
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
      return new Refusal(403, `The token lacks the scope ${oauth?.scope}.`, headers);
    return new Refusal(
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
