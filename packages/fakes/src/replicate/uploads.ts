import { randomUUID } from "node:crypto";
import { z } from "zod";
import {
  type FakeRequest,
  json,
  type Kit,
  type Reply,
  type Route,
  route,
  type UploadedFile,
} from "../kit/index.ts";
import { notFound, problem } from "./problem.ts";

export interface ReplicateUpload extends UploadedFile {
  id: string;
  /** Its `urls.get`, which a model takes as input. Fetching it needs the token and gives only metadata. */
  url: string;
}

const Form = z.object({
  content: z.object({ filename: z.string(), type: z.string(), bytes: z.instanceof(Uint8Array) }),
});

function describe({ id, filename, type, bytes, url }: ReplicateUpload): object {
  return { id, name: filename, content_type: type, size: bytes.length, urls: { get: url } };
}

export function openUploads(kit: Kit): { uploads: ReplicateUpload[]; routes: Route[] } {
  const uploads: ReplicateUpload[] = [];

  function create({ body }: FakeRequest): Reply {
    const { data } = Form.safeParse(body);
    if (!data) return problem(400, "Missing content");
    const id = randomUUID();
    const upload = { ...data.content, id, url: `${kit.url}/v1/files/${id}` };
    uploads.push(upload);
    return json(describe(upload), 201);
  }

  function get({ params }: FakeRequest): Reply {
    return json(describe(uploads.find(({ id }) => id === params.id) ?? notFound()));
  }

  return {
    uploads,
    routes: [route("upload", "POST /v1/files", create), route("file", "GET /v1/files/:id", get)],
  };
}
