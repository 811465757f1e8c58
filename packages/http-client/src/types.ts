import type { LookupFunction } from "node:net";

export type Method = "GET" | "POST" | "PUT" | "DELETE" | "QUERY";
export type Environment = Record<string, string | undefined>;
export type ReplyHeaders = Record<string, string | undefined>;

export interface HttpClientOptions {
  /** Relative request URLs are appended to it, keeping its path. */
  baseUrl?: string;
  /** Headers sent only to trusted origins, decided anew at every redirect. */
  credentials?: Record<string, string>;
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

export interface FormFile {
  name: string;
  mimeType: string;
  content: Uint8Array;
}

/** Runs just before a request's first byte leaves. If it throws, nothing is sent. */
export type SendHook = () => Promise<void>;

/** Content of a known length that is opened again for each attempt. */
export interface StreamedBody {
  bytes: number;
  open: () => AsyncIterable<Uint8Array>;
}

export interface HttpRequest {
  /** Default: GET, or POST when there is a body. */
  method?: Method;
  /** Absolute, or a path below the base URL. The empty string is the base URL itself. */
  url: string;
  query?: Record<string, string | number | readonly string[] | undefined>;
  headers?: Record<string, string>;
  json?: unknown;
  form?: Record<string, string | undefined | FormFile | readonly FormFile[]>;
  body?: string | Uint8Array | StreamedBody;
  /** May be repeated. Default: only GET. Any other call is sent once and follows no redirect. */
  safe?: boolean;
  /** For one whole attempt. Default: 30 seconds. */
  timeoutMs?: number;
  /** Of the reply. Default: 16 MiB. */
  maxBytes?: number;
  signal?: AbortSignal;
}

export interface HttpResponse {
  status: number;
  ok: boolean;
  /** Names are in lower case. */
  headers: ReplyHeaders;
  readonly text: string;
  /** Undefined when the body is not JSON. */
  readonly json: unknown;
  retryAfterMs: number | undefined;
}

export interface DownloadRequest {
  url: string;
  /** The file to write. It is overwritten, and after a failure it is the caller's to remove. */
  to: string;
  maxBytes?: number;
  /** Default: an empty file is a failed download. */
  mayBeEmpty?: boolean;
  /** How long the server may stay silent. Default: 30 seconds. */
  idleMs?: number;
  signal?: AbortSignal;
}

export interface DownloadResult {
  bytes: number;
  contentType: string | undefined;
}
