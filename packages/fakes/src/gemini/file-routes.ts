import { closeSync, openSync, readSync, statSync } from "node:fs";
import { empty, type FakeRequest, json, type Reply, type Route, route } from "../kit/index.ts";
import { invalidArgument } from "./errors.ts";
import { noSuchFile } from "./file-store.ts";
import { type Project, pageOf } from "./project.ts";

const READ_BYTES = 2 ** 18;

function* chunksOf(path: string): Generator<Uint8Array> {
  const descriptor = openSync(path, "r");
  try {
    for (;;) {
      const chunk = Buffer.allocUnsafe(READ_BYTES);
      const length = readSync(descriptor, chunk);
      if (length === 0) return;
      yield chunk.subarray(0, length);
    }
  } finally {
    closeSync(descriptor);
  }
}

export function fileRoutes({ url, files, batches, options }: Project): Route[] {
  function download({ params: { id = "" }, query }: FakeRequest): Reply {
    if (query.get("alt") !== "media") throw invalidArgument("A download needs alt=media.");
    if (files.list().some(({ name }) => name === `files/${id}`)) {
      throw invalidArgument("Only GENERATED files can be downloaded.");
    }
    const batch = batches.find((candidate) => `batch-${candidate.id}` === id);
    if (batch?.state !== "SUCCEEDED" || batch.deleted || batch.spec.inlineResults) throw noSuchFile(id);
    const path = batch.spec.resultsPath;
    return {
      status: 200,
      headers: { "content-type": "application/octet-stream", "content-length": String(statSync(path).size) },
      body: chunksOf(path),
    };
  }

  return [
    route("download", "GET /download/v1beta/files/:id:download", download),
    route("download", "GET /v1beta/files/:id:download", (request) =>
      options.redirectDownloads
        ? empty(302, { location: `${url}/download${request.path}?${request.query}` })
        : download(request),
    ),
    route("file-list", "GET /v1beta/files", (request) =>
      json(
        pageOf(request, "files", files.list(), (file) => files.resource(file, url), { usual: 10, most: 100 }),
      ),
    ),
    route("file-get", "GET /v1beta/files/:id", ({ params: { id = "" } }) =>
      json(files.resource(files.get(id), url)),
    ),
    route("file-delete", "DELETE /v1beta/files/:id", ({ params: { id = "" } }) => {
      files.delete(id);
      return json({});
    }),
  ];
}
