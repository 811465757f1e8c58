import { appendFileSync } from "node:fs";
import { z } from "zod";
import { type FakeRequest, json, type Reply, type Route, route, text } from "../kit/index.ts";
import { GoogleError, invalidArgument } from "./errors.ts";
import { randomId, type StoredFile } from "./file-store.ts";
import type { Project } from "./project.ts";
import { int64, message, parse } from "./requests.ts";

interface Upload {
  file: Omit<StoredFile, "sha256" | "createdAt">;
  received: number;
  finished?: Promise<StoredFile>;
}

const CHUNK_BYTES = 8 * 2 ** 20;
const MAX_FILE_BYTES = 2 * 2 ** 30;

const startBody = message({
  file: message({
    name: z
      .string()
      .regex(/^files\/[a-z0-9-]{1,40}$/)
      .optional(),
    displayName: z.string().max(512).optional(),
    mimeType: z.string().optional(),
    sizeBytes: int64.optional(),
  }).optional(),
});

function header(request: FakeRequest, name: string): string | undefined {
  return request.headers[`x-goog-upload-${name}`]?.toString();
}

/** A request to an upload's own URL, which needs no key. */
export function continuesUpload(request: FakeRequest): boolean {
  return request.path.startsWith("/upload/") && request.query.has("upload_id");
}

export function uploadRoutes({ url, files, options }: Project): Route[] {
  const uploads = new Map<string, Upload>();
  const granularity = (): number => options.chunkBytes ?? CHUNK_BYTES;

  function start(request: FakeRequest): Reply {
    if (header(request, "protocol") !== "resumable" || header(request, "command") !== "start") {
      throw invalidArgument("An upload begins with the resumable protocol's start command.");
    }
    const { file = {} } = parse(startBody, request.body ?? {});
    const size = parse(int64, header(request, "header-content-length"));
    if (size > MAX_FILE_BYTES) throw invalidArgument("The file is larger than the limit of 2 GB.");
    const id = randomId(32);
    uploads.set(id, {
      received: 0,
      file: {
        name: file.name ?? `files/${randomId(12)}`,
        displayName: file.displayName,
        mimeType: header(request, "header-content-type") ?? file.mimeType ?? "application/octet-stream",
        size,
        path: files.newPath(),
      },
    });
    const uploadUrl = `${url}/upload/v1beta/files?upload_id=${id}&upload_protocol=resumable`;
    return text("", 200, {
      "x-goog-upload-status": "active",
      "x-goog-upload-url": uploadUrl,
      "x-goog-upload-control-url": uploadUrl,
      "x-goog-upload-chunk-granularity": String(granularity()),
    });
  }

  /** Synchronous, so that two copies of one chunk cannot both pass the check of the offset. */
  function append(upload: Upload, request: FakeRequest, last: boolean): void {
    const { bytes } = request;
    const offset = header(request, "offset");
    const end = upload.received + bytes.length;
    if (upload.finished) throw invalidArgument("The upload has already been finalized.");
    if (offset !== String(upload.received)) {
      throw invalidArgument(
        `The chunk's offset is ${offset}, but ${upload.received} bytes have been received.`,
      );
    }
    if (!last && bytes.length % granularity() !== 0) {
      throw invalidArgument(`A chunk before the last must be a multiple of ${granularity()} bytes.`);
    }
    if (last ? end !== upload.file.size : end > upload.file.size) {
      throw invalidArgument(`The upload has ${end} bytes, but ${upload.file.size} were declared.`);
    }
    appendFileSync(upload.file.path, bytes);
    upload.received = end;
    if (last) upload.finished = files.add(upload.file);
  }

  async function proceed(request: FakeRequest): Promise<Reply> {
    const upload = uploads.get(request.query.get("upload_id") ?? "");
    if (!upload) throw new GoogleError(5, "No such upload.");
    const command = header(request, "command") ?? "";
    if (/^(upload|upload, ?finalize|finalize)$/.test(command)) {
      append(upload, request, command.endsWith("finalize"));
    } else if (command !== "query") {
      throw invalidArgument(`Unknown upload command "${command}".`);
    }
    const headers = {
      "x-goog-upload-status": upload.finished ? "final" : "active",
      ...(command === "query" && { "x-goog-upload-size-received": String(upload.received) }),
    };
    if (!upload.finished) return text("", 200, headers);
    return json({ file: files.resource(await upload.finished, url) }, 200, headers);
  }

  const path = "POST /upload/v1beta/files";
  return [
    route("upload-query", path, proceed, (request) => header(request, "command") === "query"),
    route("upload", path, proceed, continuesUpload),
    route("upload-start", path, start),
  ];
}
