import { withAbort } from "./abort.ts";
import { Download } from "./download.ts";
import { DownloadError, TransportError } from "./errors.ts";
import { performRequest } from "./request.ts";
import { Transport } from "./transport.ts";
import type {
  DownloadRequest,
  DownloadResult,
  HttpClientOptions,
  HttpRequest,
  HttpResponse,
  SendHook,
} from "./types.ts";
import { locate } from "./url.ts";

/** HTTP for one provider. Constructing it loads nothing and opens nothing. */
export class HttpClient {
  readonly #options: HttpClientOptions;
  #transport: Transport;
  #signals: readonly AbortSignal[] = [];
  #beforeSend: SendHook | undefined;

  constructor(options: HttpClientOptions) {
    this.#options = options;
    this.#transport = new Transport(options);
  }

  /** Any HTTP status is a response. Without a usable reply, it throws a `TransportError`. */
  request(request: HttpRequest): Promise<HttpResponse> {
    return withAbort([...this.#signals, request.signal], ({ signal }) =>
      performRequest(
        this.#transport,
        locate(this.#options.baseUrl, request),
        request,
        signal,
        this.#beforeSend,
      ),
    );
  }

  /** Streams a URL to a file. It throws a `DownloadError`, or the file system's own error. */
  async download(request: DownloadRequest): Promise<DownloadResult> {
    try {
      const download = new Download(this.#transport, locate(this.#options.baseUrl, request), request);
      return await withAbort([...this.#signals, request.signal], ({ signal }) => download.run(signal));
    } catch (error) {
      if (!(error instanceof TransportError)) throw error;

      throw new DownloadError(error.message, error.kind === "blocked" ? "blocked" : "interrupted");
    }
  }

  /** A client on the same pools whose every call also ends when `signal` fires. */
  withSignal(signal: AbortSignal): HttpClient {
    const client = this.#copy();
    client.#signals = [...this.#signals, signal];
    return client;
  }

  /** A client on the same pools that runs `hook` before each request: for an unsafe one, once it has connected. */
  withSendHook(hook: SendHook): HttpClient {
    const client = this.#copy();
    client.#beforeSend = hook;
    return client;
  }

  /** Ends the pools, with the safe calls on them, and refuses new calls. Unsafe calls in flight finish. */
  async close(): Promise<void> {
    this.#transport.close();
  }

  #copy(): HttpClient {
    const client = new HttpClient(this.#options);
    client.#transport = this.#transport;
    client.#signals = this.#signals;
    client.#beforeSend = this.#beforeSend;
    return client;
  }
}
