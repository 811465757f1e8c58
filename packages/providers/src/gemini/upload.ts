import { createReadStream } from "node:fs";
import type { HttpResponse } from "@longhaul/contracts";
import { type Call, ProviderError, readReply, type Snapshot } from "@longhaul/contracts";
import { z } from "zod";
import { send } from "./api.ts";
import { type RemoteFile, remoteFile } from "./files.ts";

const CHUNK_BYTES = 8 * 2 ** 20;
const CHUNK_TIMEOUT_MS = 5 * 60_000;

const uploaded = z.object({ file: remoteFile });

export const uploadSession = z.object({ url: z.string(), chunkBytes: z.number() });

/** An upload under way. With it, a later process goes on from the last chunk that arrived. */
export type UploadSession = z.output<typeof uploadSession>;

export interface Upload {
  content: Snapshot;
  displayName: string;
  mimeType: string;
  resume?: UploadSession;
  onStart?(session: UploadSession): Promise<void>;
}

/** Uploads a stored input by Google's resumable protocol. It is free, and so safe to repeat. */
export async function uploadFile(upload: Upload, call: Call): Promise<RemoteFile> {
  const { content, resume } = upload;
  const path = await call.inputs.localPath(content);
  const progress = resume && (await queryUpload(resume, call));
  const finished = uploaded.safeParse(progress?.json).data;
  if (finished) return finished.file;

  const received = Number(progress?.headers["x-goog-upload-size-received"]);
  if (resume && received <= content.bytes) {
    try {
      return await sendChunks({ ...resume, path, content, from: received }, call);
    } catch (error) {
      // The session can be further on than the query said, as when a chunk of a killed process arrives late.
      if (!(error instanceof ProviderError) || error.fault !== "rejected") throw error;
    }
  }
  return sendChunks({ ...(await start(upload, call)), path, content, from: 0 }, call);
}

async function sendChunks(
  { url, chunkBytes, path, content, from }: UploadSession & { path: string; content: Snapshot; from: number },
  call: Call,
): Promise<RemoteFile> {
  for (let offset = from; ; offset += chunkBytes) {
    const bytes = Math.min(chunkBytes, content.bytes - offset);
    const isLast = offset + bytes === content.bytes;
    const response = await send(call, {
      url,
      headers: {
        "x-goog-upload-offset": String(offset),
        "x-goog-upload-command": isLast ? "upload, finalize" : "upload",
      },
      body: bytes
        ? { bytes, open: () => createReadStream(path, { start: offset, end: offset + bytes - 1 }) }
        : "",
      timeoutMs: CHUNK_TIMEOUT_MS,
    });
    if (isLast) return readReply(call, uploaded, response.json).file;
  }
}

async function start(
  { content, displayName, mimeType, onStart }: Upload,
  call: Call,
): Promise<UploadSession> {
  const { headers } = await send(call, {
    url: "/upload/v1beta/files",
    headers: {
      "x-goog-upload-protocol": "resumable",
      "x-goog-upload-command": "start",
      "x-goog-upload-header-content-length": String(content.bytes),
      "x-goog-upload-header-content-type": mimeType,
    },
    json: { file: { displayName } },
    safe: true,
  });
  const url = headers["x-goog-upload-url"];
  if (!url) throw new ProviderError(call, "unavailable", "no address to upload to");
  const session = { url, chunkBytes: Number(headers["x-goog-upload-chunk-granularity"]) || CHUNK_BYTES };
  await onStart?.(session);
  return session;
}

/** Asks how much of an upload has arrived. Returns `undefined` if the session is gone or cannot be queried. */
async function queryUpload({ url }: UploadSession, { http }: Call): Promise<HttpResponse | undefined> {
  const response = await http.request({
    url,
    headers: { "x-goog-upload-command": "query" },
    body: "",
    safe: true,
  });
  return response.ok ? response : undefined;
}
