import { createHash } from "node:crypto";
import type { Provider, Route } from "@longhaul/contracts";
import { type Connection, LonghaulError, requiredVariables, type Service } from "@longhaul/contracts";
import { HttpClient, type HttpClientOptions } from "@longhaul/http-client";

export type Environment = Readonly<Record<string, string | undefined>>;

export interface Account extends Connection {
  keyId: string;
  /** What another process must have set to reach the same account. */
  variables: string[];
  /** Fetches results. */
  downloads: HttpClient;
  /** Whether this process has had a reply from it, of any status. */
  hasAnswered: boolean;
}

export type UpstreamObserver = (
  service: string,
  ...response: Parameters<NonNullable<HttpClientOptions["onResponse"]>>
) => void;

/** Shorter keys are not redacted, since they would also match ordinary words. */
const SHORTEST_SECRET = 6;
/** What the manuals of servers that need no key say to use as one. Blanking these would spoil ordinary text. */
const NO_SECRET = /^(ollama|lm-?studio|not[-_]needed|no[-_]key([-_]required)?|anything|placeholder)$/i;

/** The services that this process has settings for. The only place that holds keys. */
export class Accounts {
  readonly #env: Environment;
  readonly #observe: UpstreamObserver | undefined;
  readonly #opened = new Map<Service, Account>();

  constructor(env: Environment, observe?: UpstreamObserver) {
    this.#env = env;
    this.#observe = observe;
  }

  isConfigured(service: Service): boolean {
    return requiredVariables(service).every((variable) => this.#read(variable) !== undefined);
  }

  /** Throws if a setting is missing or malformed. */
  open(service: Service): Account {
    const account = this.#opened.get(service) ?? this.#connect(service);
    this.#opened.set(service, account);
    return account;
  }

  /** Like `open`, but returns undefined instead of throwing. */
  usable(service: Service): Account | undefined {
    try {
      return this.isConfigured(service) ? this.open(service) : undefined;
    } catch {
      return undefined;
    }
  }

  routeTo({ name, service }: Pick<Provider, "name" | "service">): Route {
    const { baseUrl, keyId, variables } = this.open(service);
    return { provider: name, baseUrl, keyId, variables };
  }

  async close(): Promise<void> {
    await Promise.all(
      [...this.#opened.values()].flatMap(({ http, downloads }) => [http.close(), downloads.close()]),
    );
  }

  #connect(service: Service): Account {
    if (!this.isConfigured(service)) {
      throw new LonghaulError(`${service.title} is not configured`, {
        remedy: `Set ${requiredVariables(service).join(" and ")} in this server's environment and restart it`,
      });
    }
    const key = service.key && this.#read(service.key.variable);
    const baseUrl = this.#readUrl(service.url.variable, service.url.default);
    const urls = Object.fromEntries(
      Object.entries(service.otherUrls ?? {}).map(([variable, url]) => [
        variable,
        this.#readUrl(variable, url),
      ]),
    );
    const keyless: HttpClientOptions = {
      baseUrl,
      trustedOrigins: Object.values(urls).map((url) => new URL(url).origin),
      env: this.#env,
      redact: redactor([service], this.#env),
      onResponse: (response) => {
        account.hasAnswered ||= response.status !== undefined;
        this.#observe?.(service.name, response);
      },
    };
    const http = new HttpClient({ ...keyless, credentials: key ? service.key?.headers(key) : undefined });
    const downloads = service.foreignLinks ? new HttpClient(keyless) : http;
    const keyId = createHash("sha256")
      .update(`longhaul key ${key ?? ""}`)
      .digest("hex")
      .slice(0, 16);
    const ownUrl = baseUrl === service.url.default ? [] : [service.url.variable];
    const variables = [...new Set([...requiredVariables(service), ...ownUrl])];
    const account: Account = {
      service,
      baseUrl,
      urls,
      http,
      downloads,
      keyId,
      variables,
      hasAnswered: false,
    };
    return account;
  }

  #read(variable: string): string | undefined {
    return this.#env[variable]?.trim() || undefined;
  }

  #readUrl(variable: string, fallback = ""): string {
    const url = URL.parse(this.#read(variable) ?? fallback);
    // A base URL is stored with each job, so it may not carry credentials.
    if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password || url.search) {
      throw new LonghaulError(`${variable} is not a plain http or https URL`, {
        remedy: `Set it like ${fallback || "https://example.com/v1"}, with no user name, password or query`,
      });
    }
    return `${url.origin}${url.pathname}`.replace(/\/+$/, "");
  }
}

/** Makes a function that blanks the services' keys, which some providers quote back in their errors. */
export function redactor(services: readonly Service[], env: Environment): (text: string) => string {
  const secrets = services
    .map(({ key }) => (key && env[key.variable]?.trim()) ?? "")
    // A key may be quoted inside a URL, and one of the form `id:secret` by its second half alone.
    .flatMap((key) => [...new Set([key, encodeURIComponent(key), key.slice(key.indexOf(":") + 1)])])
    .filter((secret) => secret.length >= SHORTEST_SECRET && !NO_SECRET.test(secret));
  return (text) => secrets.reduce((redacted, secret) => redacted.replaceAll(secret, "[key]"), text);
}
