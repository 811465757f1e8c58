import { createWriteStream } from "node:fs";
import { pipeline } from "node:stream/promises";
import type { DownloadRequest, DownloadResult, ReplyHeaders } from "@longhaul/contracts";
import { DownloadError, type DownloadFailure, TransportError } from "@longhaul/contracts";
import { type Signals, withTimeout } from "./abort.ts";
import type { Incoming } from "./exchange.ts";
import { readText } from "./request.ts";
import { isTransient, retryAfterMs, waitToRetry } from "./retry.ts";
import type { Transport } from "./transport.ts";

const FAILURE_BY_STATUS: Record<number, DownloadFailure> = {
  401: "unauthorized",
  403: "gone",
  404: "gone",
  410: "gone",
};

/** Lets the download continue while the disk is busy, and batches chunks into fewer writes. */
const WRITE_BUFFER_BYTES = 2 ** 20;

const LARGEST_ERROR_BYTES = 2 ** 16;

/** The headers of the response that began the file. `validator` is its strong ETag, or else its Last-Modified. */
interface FileVersion {
  validator: string | undefined;
  length: number | undefined;
  contentType: string | undefined;
}

/** A failed attempt that is worth retrying within this call. */
interface RetryableFailure {
  message: string;
  waitMs?: number;
  isBadLink?: boolean;
}

/** Downloads one URL to one file, and resumes with range requests when the connection drops. */
export class Download {
  readonly #transport: Transport;
  readonly #url: URL;
  readonly #request: DownloadRequest;
  readonly #quote: (text: string) => string;
  #version: FileVersion | undefined;
  #bytes = 0;

  constructor(transport: Transport, url: URL, request: DownloadRequest, quote: (text: string) => string) {
    this.#transport = transport;
    this.#url = url;
    this.#request = request;
    this.#quote = quote;
  }

  async run(signals: Signals): Promise<DownloadResult> {
    let furthest = 0;
    for (let attempt = 0; ; attempt++) {
      const failure = await withTimeout(signals, this.#request.idleMs ?? 30_000, (idle, resetIdleTimer) =>
        this.#attempt(idle, resetIdleTimer),
      ).catch(asRetryable);
      if (!failure) return { bytes: this.#bytes, contentType: this.#version?.contentType };
      // Progress resets the attempt count, so a long file survives a connection that keeps dropping.
      if (this.#bytes > furthest) attempt = 0;
      furthest = Math.max(furthest, this.#bytes);
      if (!(await waitToRetry(attempt, signals, failure.waitMs))) {
        throw new DownloadError(failure.message, "interrupted", failure);
      }
    }
  }

  async #attempt(signal: AbortSignal, resetIdleTimer: () => void): Promise<RetryableFailure | undefined> {
    // Resumes only with a validator. Without one, the remaining bytes might belong to another version of the file.
    const validator = this.#bytes > 0 ? this.#version?.validator : undefined;
    const headers = {
      "accept-encoding": "identity",
      ...(validator && { range: `bytes=${this.#bytes}-`, "if-range": validator }),
    };
    const incoming = await this.#transport.send({ method: "GET", url: this.#url, headers }, true, signal);
    const { host, status } = incoming;
    resetIdleTimer();

    if (status === 200) {
      this.#version = versionOf(incoming.headers);
      this.#bytes = 0;
    } else if (!validator || (status !== 206 && status !== 416)) {
      const said = await messageIn(incoming);
      const message = `${host} answered the download with HTTP ${status}${said ? `: ${this.#quote(said)}` : ""}`;
      // A gateway answers 500 for a video that was never made. The other transient statuses are about the host.
      if (isTransient(status))
        return { message, waitMs: retryAfterMs(incoming.headers), isBadLink: status === 500 };
      const reason = FAILURE_BY_STATUS[status];
      throw new DownloadError(message, reason ?? "interrupted", { isBadLink: !reason });
    } else if (!this.#acceptRange(incoming)) {
      this.#bytes = 0;
      return { message: `${host} could not continue the download` };
    }

    this.#checkSize(this.#version?.length ?? 0);
    await this.#write(incoming.body, resetIdleTimer);
    if (this.#bytes === 0 && !this.#request.mayBeEmpty)
      return { message: `${host} sent an empty file`, isBadLink: true };
    const promised = this.#version?.length ?? this.#bytes;
    if (this.#bytes !== promised) return { message: `${host} sent ${this.#bytes} of ${promised} bytes` };
    return undefined;
  }

  /** Accepts a 206 response only if it is for the same version, and starts exactly where the saved bytes end. */
  #acceptRange({ status, headers }: Incoming): boolean {
    const range = /^bytes (\d+)-\d+\/(\d+)$/.exec(headers["content-range"] ?? "");
    const version = this.#version;
    if (status !== 206 || !range || !version || Number(range[1]) !== this.#bytes) return false;
    const { validator = version.validator } = versionOf(headers);
    version.length ??= Number(range[2]);
    return validator === version.validator && version.length === Number(range[2]);
  }

  async #write(body: AsyncIterable<Buffer>, resetIdleTimer: () => void): Promise<void> {
    const flags = this.#bytes === 0 ? "w" : "a";
    const file = createWriteStream(this.#request.to, { flags, highWaterMark: WRITE_BUFFER_BYTES });
    let failure: unknown;
    // A read error is rethrown only after the file is flushed, so that a resume finds every counted byte in it.
    const counted = this.#count(body, resetIdleTimer, (error) => {
      failure = error;
    });
    await pipeline(counted, file);
    if (failure) throw failure;
  }

  async *#count(
    body: AsyncIterable<Buffer>,
    resetIdleTimer: () => void,
    failed: (error: unknown) => void,
  ): AsyncIterable<Buffer> {
    try {
      for await (const chunk of body) {
        resetIdleTimer();
        this.#bytes += chunk.length;
        this.#checkSize(this.#bytes);
        yield chunk;
      }
    } catch (error) {
      failed(error);
    }
  }

  #checkSize(bytes: number): void {
    const { maxBytes = Number.POSITIVE_INFINITY } = this.#request;
    if (bytes > maxBytes) {
      throw new DownloadError(`The file at ${this.#url.host} is over ${maxBytes} bytes`, "too_large");
    }
  }
}

/** An API's own words for an error. A file host's page is left out, since it may repeat the signed link. */
async function messageIn(incoming: Incoming): Promise<string | undefined> {
  if (!incoming.headers["content-type"]?.includes("json")) return undefined;
  try {
    const { error, detail, message } = JSON.parse(await readText(incoming, LARGEST_ERROR_BYTES));
    return [error?.message, error, detail, message].find((each) => typeof each === "string");
  } catch {
    return undefined;
  }
}

function versionOf(headers: ReplyHeaders): FileVersion {
  const { etag, "content-length": length } = headers;
  return {
    validator: etag && !etag.startsWith("W/") ? etag : headers["last-modified"],
    length: length === undefined ? undefined : Number(length),
    contentType: headers["content-type"],
  };
}

function asRetryable(error: unknown): RetryableFailure {
  if (error instanceof TransportError && error.kind === "network") return { message: error.message };
  throw error;
}
