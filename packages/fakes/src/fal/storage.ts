import { randomUUID } from "node:crypto";
import { z } from "zod";
import {
  empty,
  type FakeRequest,
  json,
  type Kit,
  type Reply,
  type Route,
  route,
  type UploadedFile,
} from "../kit/index.ts";

export interface FalUpload extends UploadedFile {
  /** The `file_url`, which serves the bytes. */
  url: string;
}

const Announcement = z.object({ content_type: z.string(), file_name: z.string() });

/** An upload URL is its own permission, and needs no key. */
export function isUploadUrl({ method, path }: FakeRequest): boolean {
  return method === "PUT" && path.startsWith("/storage/put/");
}

export function openStorage(kit: Kit): { uploads: FalUpload[]; routes: Route[] } {
  const announced = new Map<string, FalUpload>();
  const uploads: FalUpload[] = [];

  function initiate({ body, headers }: FakeRequest): Reply {
    const { data } = Announcement.safeParse(body);
    if (!data) return json({ detail: "content_type and file_name are required" }, 422);
    const id = randomUUID();
    const url = kit.files.link(id, { type: data.content_type, bytes: () => upload.bytes });
    const upload: FalUpload = {
      filename: data.file_name,
      type: data.content_type,
      bytes: new Uint8Array(),
      url,
    };
    announced.set(id, upload);
    return json({ upload_url: `http://${headers.host}/storage/put/${id}`, file_url: url });
  }

  function put({ params, bytes }: FakeRequest): Reply {
    const upload = announced.get(params.id ?? "");
    if (!upload) return json({ detail: "No such upload" }, 404);
    upload.bytes = bytes;
    uploads.push(upload);
    return empty(200);
  }

  return {
    uploads,
    routes: [
      route("upload-start", "POST /storage/upload/initiate", initiate),
      route("upload", "PUT /storage/put/:id", put),
    ],
  };
}
