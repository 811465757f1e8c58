import type { HttpClient } from "../http.ts";

/** An account with one company: the settings that reach it. Several adapters may share one. */
export interface Service {
  /** The value of a tool's `provider` argument. */
  name: string;
  title: string;
  key?: {
    variable: string;
    /** For servers that people run themselves. */
    optional?: boolean;
    headers(key: string): Record<string, string>;
  };
  /** Without a default, the service is configured only once the variable is set. */
  url: { variable: string; default?: string };
  /** Further hosts that take the same key: variable to default. */
  otherUrls?: Record<string, string>;
  /**
   * Its results' links are written by models that anyone may publish, so they are fetched without the key.
   */
  foreignLinks?: boolean;
  /** Proves the credentials without buying anything, and says what it found. */
  check(connection: Connection): Promise<string>;
}

export interface Connection {
  service: Service;
  baseUrl: string;
  /** The service's further hosts, by variable. */
  urls: Record<string, string>;
  /** Sends the key to the service's own origins, and nowhere else. */
  http: HttpClient;
}

export function bearer(key: string): Record<string, string> {
  return { authorization: `Bearer ${key}` };
}

/** What has to be set before the service can be used. */
export function requiredVariables({ key, url }: Service): string[] {
  return [...(key && !key.optional ? [key.variable] : []), ...(url.default ? [] : [url.variable])];
}
