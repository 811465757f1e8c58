import { createWriteStream } from "node:fs";
import { pipeline } from "node:stream/promises";
import type { DownloadRequest, DownloadResult, ReplyHeaders } from "@longhaul/contracts";
import { DownloadError, type DownloadFailure, TransportError } from "@longhaul/contracts";
import { withTimeout } from "./abort.ts";
import type { Incoming } from "./exchange.ts";
import { isTransient, retryAfterMs, waitToRetry } from "./retry.ts";
import type { Transport } from "./transport.ts";

const REFUSALS: Record<number, DownloadFailure> = {
  401: "unauthorized",
  403: "gone",
  404: "gone",
  410: "gone",
};

/** Lets the network run on while the disk works, and gathers chunks into fewer writes. */
const WRITE_BUFFER_BYTES = 2 ** 20;

/** What the server said about the file when it sent the first byte. */
interface Version {
  validator: string | undefined;
  length: number | undefined;
  contentType: string | undefined;
}

/** A failure that another attempt within this call may mend. */
interface Setback {
  message: string;
  waitMs?: number;
}

/** One URL on its way to one file, over as many connections as it takes. */
export class Download {
  readonly #transport: Transport;
  readonly #url: URL;
  readonly #request: DownloadRequest;
  #version: Version | undefined;
  #bytes = 0;

  constructor(transport: Transport, url: URL, request: DownloadRequest) {
    this.#transport = transport;
    this.#url = url;
    this.#request = request;
  }

  async run(signal: AbortSignal): Promise<DownloadResult> {
    let furthest = 0;
    for (let attempt = 0; ; attempt++) {
      const setback = await withTimeout(signal, this.#request.idleMs ?? 30_000, (idle, heard) =>
        this.#attempt(idle, heard),
      ).catch(networkSetback);
      if (!setback) return { bytes: this.#bytes, contentType: this.#version?.contentType };
      // Only attempts that get no further are counted, so a long file survives a line that keeps dropping.
      if (this.#bytes > furthest) attempt = 0;
      furthest = Math.max(furthest, this.#bytes);
      if (!(await waitToRetry(attempt, signal, setback.waitMs))) {
        throw new DownloadError(setback.message, "interrupted");
      }
    }
  }

  async #attempt(signal: AbortSignal, heard: () => void): Promise<Setback | undefined> {
    // Without a validator, the rest might belong to another version of the file.
    const validator = this.#bytes > 0 ? this.#version?.validator : undefined;
    const headers = {
      "accept-encoding": "identity",
      ...(validator && { range: `bytes=${this.#bytes}-`, "if-range": validator }),
    };
    const incoming = await this.#transport.send({ method: "GET", url: this.#url, headers }, true, signal);
    const { host, status } = incoming;
    heard();

    if (status === 200) {
      this.#version = versionOf(incoming.headers);
      this.#bytes = 0;
    } else if (!validator || (status !== 206 && status !== 416)) {
      const message = `${host} answered the download with HTTP ${status}`;
      if (isTransient(status)) return { message, waitMs: retryAfterMs(incoming.headers) };
      throw new DownloadError(message, REFUSALS[status] ?? "interrupted");
    } else if (!this.#acceptRest(incoming)) {
      this.#bytes = 0;
      return { message: `${host} could not continue the download` };
    }

    this.#refuseAbove(this.#version?.length ?? 0);
    await this.#write(incoming.body, heard);
    if (this.#bytes === 0 && !this.#request.mayBeEmpty) return { message: `${host} sent an empty file` };
    const promised = this.#version?.length ?? this.#bytes;
    if (this.#bytes !== promised) return { message: `${host} sent ${this.#bytes} of ${promised} bytes` };
    return undefined;
  }

  /** Takes a partial reply only if it continues the same version, exactly where the file ends. */
  #acceptRest({ status, headers }: Incoming): boolean {
    const range = /^bytes (\d+)-\d+\/(\d+)$/.exec(headers["content-range"] ?? "");
    const version = this.#version;
    if (status !== 206 || !range || !version || Number(range[1]) !== this.#bytes) return false;
    const { validator = version.validator } = versionOf(headers);
    version.length ??= Number(range[2]);
    return validator === version.validator && version.length === Number(range[2]);
  }

  async #write(body: AsyncIterable<Buffer>, heard: () => void): Promise<void> {
    const flags = this.#bytes === 0 ? "w" : "a";
    const file = createWriteStream(this.#request.to, { flags, highWaterMark: WRITE_BUFFER_BYTES });
    let failure: unknown;
    // A failed source still ends the file in good order, so that every counted byte is in it.
    const counted = this.#count(body, heard, (error) => {
      failure = error;
    });
    await pipeline(counted, file);
    if (failure) throw failure;
  }

  async *#count(
    body: AsyncIterable<Buffer>,
    heard: () => void,
    failed: (error: unknown) => void,
  ): AsyncIterable<Buffer> {
    try {
      for await (const chunk of body) {
        heard();
        this.#bytes += chunk.length;
        this.#refuseAbove(this.#bytes);
        yield chunk;
      }
    } catch (error) {
      failed(error);
    }
  }

  #refuseAbove(bytes: number): void {
    const { maxBytes = Number.POSITIVE_INFINITY } = this.#request;
    if (bytes > maxBytes) {
      throw new DownloadError(`The file at ${this.#url.host} is over ${maxBytes} bytes`, "too_large");
    }
  }
}

function versionOf(headers: ReplyHeaders): Version {
  const { etag, "content-length": length } = headers;
  return {
    validator: etag && !etag.startsWith("W/") ? etag : headers["last-modified"],
    length: length === undefined ? undefined : Number(length),
    contentType: headers["content-type"],
  };
}

function networkSetback(error: unknown): Setback {
  if (error instanceof TransportError && error.kind === "network") return { message: error.message };
  throw error;
}
