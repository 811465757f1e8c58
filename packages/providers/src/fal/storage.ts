import { createReadStream } from "node:fs";
import type { Call, Snapshot } from "@longhaul/contracts";
import { z } from "zod";
import { callApi } from "../model-hub/api.ts";
import { uploadName } from "../upload-name.ts";
import { hostOf } from "./service.ts";

/** Above this, fal's own client uploads in parts. */
const MOST_UPLOADED_BYTES = 90 * 2 ** 20;
const MOST_INLINE_BYTES = 10e6;
const UPLOAD_MS = 15 * 60_000;

export function maxFileBytes(call: Call): number {
  return hostOf(call, "FAL_REST_URL") ? MOST_UPLOADED_BYTES : MOST_INLINE_BYTES;
}

export async function upload(file: Snapshot, host: string, call: Call): Promise<string> {
  const type = file.mimeType ?? "application/octet-stream";
  const { upload_url: url, file_url: fileUrl } = await callApi(
    call,
    {
      url: `${host}/storage/upload/initiate`,
      query: { storage_type: "fal-cdn-v3" },
      json: { content_type: type, file_name: uploadName(file) },
      safe: true,
    },
    z.object({ upload_url: z.string(), file_url: z.string() }),
  );
  const path = await call.inputs.localPath(file);
  const body = { bytes: file.bytes, open: (): AsyncIterable<Uint8Array> => createReadStream(path) };
  await callApi(
    call,
    { method: "PUT", url, headers: { "content-type": type }, body, safe: true, timeoutMs: UPLOAD_MS },
    z.unknown(),
  );
  return fileUrl;
}
