export type Method = "GET" | "POST" | "PUT" | "DELETE" | "QUERY";

export type ReplyHeaders = Record<string, string | undefined>;

export interface FormFile {
  name: string;
  mimeType: string;
  content: Uint8Array | StreamedBody;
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
  /**
   * Whether it is safe to retry. Default: only for GET. An unsafe call is sent once and follows no redirect.
   */
  safe?: boolean;
  /** One of many unsafe calls in quick succession, which may take over a connection that was in use a moment ago. */
  inSeries?: boolean;
  /** Recognises the body of a reply that answers the request whatever its status. Such a reply is `ok`. */
  isAnswer?(json: unknown): boolean;
  /** For one whole attempt. Default: 30 seconds. */
  timeoutMs?: number;
  /** The size limit of the response. Default: 16 MiB. */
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

/** HTTP for one provider. */
export interface HttpClient {
  /** Any HTTP status is a response. Without a usable reply, it throws a `TransportError`. */
  request(request: HttpRequest): Promise<HttpResponse>;
  /** Streams a URL to a file. It throws a `DownloadError`, or the file system's own error. */
  download(request: DownloadRequest): Promise<DownloadResult>;
  /** Blanks the provider's key in a text. */
  redact(text: string): string;
  /** A client on the same pools whose every call also ends when `signal` fires. */
  withSignal(signal: AbortSignal): HttpClient;
  /**
   * A client on the same pools that runs `hook` before each request: for an unsafe one, once it has
   * connected.
   */
  withSendHook(hook: SendHook): HttpClient;
  /** Ends the pools, with the safe calls on them, and refuses new calls. Unsafe calls in flight finish. */
  close(): Promise<void>;
}

/** Only a `network` failure can turn out differently when it is tried again at once. */
export type TransportFailure = "network" | "blocked" | "invalid" | "too_large" | "cancelled";

/** A request that got no usable reply. The message never holds a path, a query or a header. */
export class TransportError extends Error {
  override readonly name = "TransportError";
  /** False only when provably no byte of the request reached the server. */
  readonly sent: boolean;
  readonly kind: TransportFailure;

  constructor(message: string, { sent, kind = "network" }: { sent: boolean; kind?: TransportFailure }) {
    super(message);
    this.sent = sent;
    this.kind = kind;
  }

  /** The same failure marked as sent, for a call in which an earlier redirect or attempt reached a server. */
  afterSending(): TransportError {
    return new TransportError(this.message, { sent: true, kind: this.kind });
  }
}

export type DownloadFailure = "gone" | "unauthorized" | "blocked" | "too_large" | "interrupted";

/** A download that did not finish. Only `interrupted` is worth trying again as it is. */
export class DownloadError extends Error {
  override readonly name = "DownloadError";
  readonly reason: DownloadFailure;
  /** Whether the fault lies with this link, as when it leads to an error page, and not with a host or the network. */
  readonly isBadLink: boolean;

  constructor(message: string, reason: DownloadFailure, { isBadLink = false } = {}) {
    super(message);
    this.reason = reason;
    this.isBadLink = isBadLink || reason === "blocked" || reason === "too_large";
  }
}
