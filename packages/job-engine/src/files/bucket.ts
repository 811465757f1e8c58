import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import type { HttpRequest, HttpResponse } from "@longhaul/contracts";
import { explain } from "@longhaul/contracts";
import { HttpClient } from "@longhaul/http-client";
import aws4 from "aws4";
import { XMLParser } from "fast-xml-parser";
import { z } from "zod";
import type { Environment } from "../provider/accounts.ts";
import { type FileInfo, StoreError } from "./store.ts";

export interface BucketSettings {
  /** In path style: the endpoint, the bucket and perhaps a prefix. */
  url: URL;
  /** The origin that links name, where users reach the store by another than the servers do. */
  publicOrigin?: string;
  region: string;
  accessKeyId: string;
  secretAccessKey: string;
  sessionToken?: string;
}

const REQUEST_SECONDS = 900;
/** An upload's timeout is a minute plus the time it would take at this rate. */
const SLOWEST_BYTES_PER_MS = 250;
/**
 * When the file was written, as a rename would keep it. The object's own time is that of the upload's end.
 */
const WRITTEN_AT = "x-amz-meta-written-at";

const listing = z.object({
  Contents: z.array(z.object({ Key: z.string(), LastModified: z.string() })).default([]),
  NextContinuationToken: z.string().optional(),
});
const xml = new XMLParser({
  parseTagValue: false,
  trimValues: false,
  isArray: (name) => name === "Contents",
});

type Signable = Pick<HttpRequest, "method" | "headers"> & { query?: Record<string, string> };

/** The few calls of the S3 API that a file store needs. */
export class Bucket {
  readonly name: string;
  readonly prefix: string[];
  readonly #settings: BucketSettings;
  readonly #http: HttpClient;

  constructor(settings: BucketSettings, env: Environment) {
    const [name = "", ...prefix] = settings.url.pathname.split("/").filter(Boolean).map(decodeURIComponent);
    this.name = name;
    this.prefix = prefix;
    this.#settings = settings;
    this.#http = new HttpClient({ baseUrl: settings.url.origin, env });
  }

  /** Returns false if the key exists and `replace` is not set. */
  async put(key: string, file: string, replace: boolean): Promise<boolean> {
    const { size, mtimeMs } = await stat(file);
    const { status } = await this.#send(key, replace ? [] : [409, 412], {
      method: "PUT",
      headers: { [WRITTEN_AT]: String(Math.floor(mtimeMs)), ...(!replace && { "if-none-match": "*" }) },
      body: { bytes: size, open: () => createReadStream(file) },
      // A retry of a conditional PUT would mistake the first attempt's object for another job's.
      safe: replace,
      inSeries: true,
      timeoutMs: 60_000 + Math.ceil(size / SLOWEST_BYTES_PER_MS),
    });
    return status < 300;
  }

  /** Uses a one-byte GET, because the connection of a HEAD request is not reused. */
  async stat(key: string): Promise<(FileInfo & { version: string }) | undefined> {
    const { status, headers } = await this.#send(key, [404, 416], { headers: { range: "bytes=0-0" } });
    if (status === 404) return undefined;
    return {
      bytes:
        status === 416 ? 0 : Number(headers["content-range"]?.split("/")[1] ?? headers["content-length"]),
      modifiedAt: Number(headers[WRITTEN_AT]) || Date.parse(headers["last-modified"] ?? "") || 0,
      version: headers.etag ?? "",
    };
  }

  async download(key: string, to: string): Promise<void> {
    await this.#http.download({ url: this.#sign(key, {}), to }).catch((error: unknown) => {
      throw this.#failure(explain(error));
    });
  }

  async *list(prefix: string): AsyncIterable<{ key: string; modifiedAt: number }> {
    let token: string | undefined;
    do {
      const query = { "list-type": "2", prefix, ...(token && { "continuation-token": token }) };
      const page = listing.parse(xml.parse((await this.#send("", [], { query })).text).ListBucketResult);
      yield* page.Contents.map(({ Key, LastModified }) => ({
        key: Key,
        modifiedAt: Date.parse(LastModified),
      }));
      token = page.NextContinuationToken;
    } while (token);
  }

  async remove(key: string): Promise<void> {
    await this.#send(key, [404], { method: "DELETE", safe: true });
  }

  /** Serves the file as an attachment, so that no result runs as a page on the store's origin. */
  link(key: string, seconds: number): string {
    const query = { "X-Amz-Expires": String(seconds), "response-content-disposition": "attachment" };
    return this.#sign(key, { query }, this.#settings.publicOrigin);
  }

  async #send(
    key: string,
    expected: readonly number[],
    { query, ...request }: Signable & Omit<HttpRequest, "url" | "query">,
  ): Promise<HttpResponse> {
    const url = this.#sign(key, { ...request, query });
    const response = await this.#http.request({ ...request, url }).catch((error: unknown) => {
      throw this.#failure(explain(error));
    });
    if (response.ok || expected.includes(response.status)) return response;
    throw this.#failure(`${response.status} ${xml.parse(response.text).Error?.Code ?? ""}`.trim());
  }

  #sign(key: string, request: Signable, origin = this.#settings.url.origin): string {
    const { method = "GET", headers, query } = request;
    const { region, ...credentials } = this.#settings;
    const path = [this.name, ...(key ? key.split("/") : [])].map(encodeURIComponent).join("/");
    const search = new URLSearchParams({ "X-Amz-Expires": String(REQUEST_SECONDS), ...query });
    const target = { host: new URL(origin).host, path: `/${path}?${search}`, method, headers };
    return origin + aws4.sign({ ...target, service: "s3", region, signQuery: true }, credentials).path;
  }

  #failure(reason: string): StoreError {
    return new StoreError(`The bucket ${this.name} at ${this.#settings.url.host} cannot be used: ${reason}`);
  }
}
