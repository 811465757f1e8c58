import type {
  HttpClient as Contract,
  DownloadRequest,
  DownloadResult,
  HttpRequest,
  HttpResponse,
  SendHook,
} from "@longhaul/contracts";
import { DownloadError, quoted, TransportError } from "@longhaul/contracts";
import { Download } from "./download.ts";
import { performRequest } from "./request.ts";
import { Transport } from "./transport.ts";
import type { HttpClientOptions } from "./types.ts";
import { resolveUrl } from "./url.ts";

export type HttpClient = Contract;

class PooledClient implements HttpClient {
  readonly #options: HttpClientOptions;
  #transport: Transport;
  #signals: readonly AbortSignal[] = [];
  #beforeSend: SendHook | undefined;

  constructor(options: HttpClientOptions) {
    this.#options = options;
    this.#transport = new Transport(options);
  }

  async request(request: HttpRequest): Promise<HttpResponse> {
    const url = resolveUrl(this.#options.baseUrl, request);
    return performRequest(
      this.#transport,
      url,
      request,
      [...this.#signals, request.signal],
      this.#beforeSend,
    );
  }

  async download(request: DownloadRequest): Promise<DownloadResult> {
    try {
      const url = resolveUrl(this.#options.baseUrl, request);
      const download = new Download(this.#transport, url, request, (text) => quoted({ http: this }, text));
      return await download.run([...this.#signals, request.signal]);
    } catch (error) {
      if (!(error instanceof TransportError)) throw error;

      throw new DownloadError(error.message, error.kind === "blocked" ? "blocked" : "interrupted");
    }
  }

  redact(text: string): string {
    return this.#options.redact?.(text) ?? text;
  }

  withSignal(signal: AbortSignal): HttpClient {
    const client = this.#copy();
    client.#signals = [...this.#signals, signal];
    return client;
  }

  withSendHook(hook: SendHook): HttpClient {
    const client = this.#copy();
    client.#beforeSend = hook;
    return client;
  }

  async close(): Promise<void> {
    this.#transport.close();
  }

  #copy(): PooledClient {
    const client = new PooledClient(this.#options);
    client.#transport = this.#transport;
    client.#signals = this.#signals;
    client.#beforeSend = this.#beforeSend;
    return client;
  }
}

/** Constructing a client is cheap: undici is loaded, and connections are opened, on the first request. */
export const HttpClient: new (options: HttpClientOptions) => HttpClient = PooledClient;
