import { z } from "zod";
import { type FakeRequest, json, type Reply, type Route, route } from "../kit/index.ts";
import { Batch } from "./batch.ts";
import { GoogleError, invalidArgument } from "./errors.ts";
import type { FileStore } from "./file-store.ts";
import type { Model } from "./models.ts";
import { billedModel, type Project, pageOf } from "./project.ts";
import { int64, message, parse, struct } from "./requests.ts";
import { type Entry, entryFor, linesOf, windowsOf, writeResults } from "./results.ts";
import { batchTaskFor } from "./tasks.ts";

const MAX_INLINE_BYTES = 20 * 2 ** 20;
const MAX_ACTIVE_BATCHES = 100;

const inlineRequest = message({ request: struct, metadata: struct.optional() });
const createBody = message({
  batch: message({
    model: z.string().optional(),
    displayName: z.string().optional(),
    priority: int64.optional(),
    webhookConfig: struct.optional(),
    inputConfig: z.union([
      message({ fileName: z.string().startsWith("files/") }),
      message({ requests: message({ requests: z.array(inlineRequest).min(1) }) }),
    ]),
  }),
});

interface Input {
  rowCount: number;
  inputPath?: string;
  inlineResults: boolean;
  windows: AsyncIterable<Entry[]> | Iterable<Entry[]>;
}

/** One bad request refuses the whole create. */
function inlineInput(model: Model, requests: z.output<typeof inlineRequest>[], files: FileStore): Input {
  const entries = requests.map(
    ({ request, metadata }): Entry => ({
      key: typeof metadata?.key === "string" ? metadata.key : undefined,
      label: { metadata },
      task: batchTaskFor(model, request, files),
    }),
  );
  return { rowCount: entries.length, inlineResults: true, windows: [entries] };
}

async function fileInput(model: Model, fileName: string, { files, options }: Project): Promise<Input> {
  const { path } = files.usable(fileName);
  const { inlineResults = false } = options;
  let rowCount = 0;
  for await (const _line of linesOf(path)) rowCount++;
  if (rowCount === 0) throw invalidArgument("The input file has no requests.");
  const windows = windowsOf(linesOf(path), (line) =>
    entryFor(line, (request) => batchTaskFor(model, request, files), inlineResults),
  );
  return { rowCount, inputPath: path, inlineResults, windows };
}

export function batchRoutes(project: Project): Route[] {
  const { batches, charges, files, options } = project;

  async function create(request: FakeRequest, method: string): Promise<Reply> {
    const model = billedModel(project, request, method);
    if (request.bytes.length > MAX_INLINE_BYTES) {
      throw invalidArgument(`Request payload size exceeds the limit: ${MAX_INLINE_BYTES} bytes.`);
    }
    const { displayName, priority, inputConfig } = parse(createBody, request.body).batch;
    const { windows, ...input } =
      "fileName" in inputConfig
        ? await fileInput(model, inputConfig.fileName, project)
        : inlineInput(model, inputConfig.requests.requests, files);
    const active = batches.filter((batch) => !batch.deleted && !batch.done);
    if (active.length >= (options.maxActiveBatches ?? MAX_ACTIVE_BATCHES)) {
      throw new GoogleError(8, "Resource has been exhausted (e.g. check quota).");
    }

    const path = files.newPath();
    const named = { model: request.params.model ?? model.id, displayName, priority };
    const batch = new Batch(
      { ...named, ...input, embeds: model.kind === "embedding", resultsPath: path },
      options,
    );
    const run = { windows, path, batch: batches.length, inline: input.inlineResults };
    batches.push(batch);
    charges.push({
      kind: "batch",
      id: batch.name,
      model: named.model,
      prompt: displayName ?? "",
      rows: input.rowCount,
      results: [],
    });
    batch.follow(writeResults({ ...run, options: { ...options }, signal: project.closing }));
    return json(batch.receipt());
  }

  function find({ params }: FakeRequest): Batch {
    const batch = batches.find(({ id, deleted }) => id === params.id && !deleted);
    if (!batch) throw new GoogleError(5, "Requested entity was not found.");
    return batch;
  }

  return [
    ...["batchGenerateContent", "asyncBatchEmbedContent"].map((method) =>
      route("submit", `POST /v1beta/models/:model:${method}`, (request) => create(request, method)),
    ),
    route("poll", "GET /v1beta/batches/:id", async (request) => json(await find(request).detail())),
    route("list", "GET /v1beta/batches", (request) => {
      const cutoff = Date.now() - (options.listLagMs ?? 0);
      const listed = batches.filter(({ deleted, acceptedAt }) => !deleted && acceptedAt <= cutoff).reverse();
      return json(
        pageOf(request, "operations", listed, (batch) => batch.summary(), { usual: 50, most: 100 }),
      );
    }),
    route("cancel", "POST /v1beta/batches/:id:cancel", (request) => {
      const batch = find(request);
      batch.cancelRequested = true;
      if (!options.ignoreCancel) batch.end("CANCELLED");
      return json({});
    }),
    route("delete", "DELETE /v1beta/batches/:id", (request) => {
      find(request).deleted = true;
      return json({});
    }),
  ];
}
