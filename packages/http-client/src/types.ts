import type { LookupFunction } from "node:net";

export type Environment = Record<string, string | undefined>;

export interface HttpClientOptions {
  /** Relative request URLs are appended to it, keeping its path. */
  baseUrl?: string;
  /** Headers sent only to trusted origins, decided anew at every redirect. */
  credentials?: Record<string, string>;
  /** Blanks secrets in what a server says. Default: nothing is blanked. */
  redact?: (text: string) => string;
  /** Further origins of the same provider. The base URL's origin is always trusted. */
  trustedOrigins?: readonly string[];
  /** May untrusted origins be private addresses? Default: only when the base URL is one. */
  allowPrivate?: boolean;
  /** Where the proxy variables are read. Default: `process.env`. */
  env?: Environment;
  lookup?: LookupFunction;
  /** Called once for each attempt, when its status arrives or it fails without one. */
  onResponse?: (event: { method: string; status: number | undefined; ms: number }) => void;
}
