import { setMaxListeners } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type Fake, type Route, startFake } from "../kit/index.ts";
import { Studio } from "../openai-images/studio.ts";
import type { Batch } from "./batch.ts";
import { batchRoutes } from "./batch-routes.ts";
import { errorReply, GoogleError, invalidKey, missingKey, refusals } from "./errors.ts";
import { fileRoutes } from "./file-routes.ts";
import { FileStore, type StoredFile } from "./file-store.ts";
import { modelRoutes } from "./model-routes.ts";
import type { GeminiOptions } from "./options.ts";
import type { GeminiCharge, Project } from "./project.ts";
import { continuesUpload, uploadRoutes } from "./upload-routes.ts";

interface Controls {
  options: GeminiOptions;
  /** One for each batch and each synchronous call. */
  charges: GeminiCharge[];
  /** Oldest first, deleted ones included. */
  batches: readonly Batch[];
  /** The uploaded files that still exist, newest first. */
  uploads(): StoredFile[];
  /** The most synchronous calls that were ever being answered at once. */
  peakConcurrency(): number;
}

export type GeminiFake = Omit<Fake, "charges"> & Controls;

const API_KEY = "fake-gemini-key";

/** Checks the key, and turns a thrown `GoogleError` into its reply. */
function guarded(route: Route, options: GeminiOptions): Route {
  return {
    ...route,
    async handle(request) {
      const key = request.headers["x-goog-api-key"] ?? request.query.get("key");
      if (key !== (options.apiKey ?? API_KEY) && !continuesUpload(request)) {
        return (key ? invalidKey() : missingKey()).reply;
      }
      try {
        return await route.handle(request);
      } catch (error) {
        if (error instanceof GoogleError) return error.reply;
        throw error;
      }
    },
  };
}

/**
 * The Gemini Developer API, v1beta. `close` removes the temporary folder that holds uploads and results.
 *
 * Routes for `inject` and `count`: `submit` (every paid call), `poll`, `list`, `cancel` and `delete` (batches),
 * `download`, `upload-start`, `upload` (a chunk), `upload-query`, `file-get`, `file-list`, `file-delete`, `models`.
 */
export async function startGemini(given: GeminiOptions = {}): Promise<GeminiFake> {
  const options = { ...given };
  const folder = await mkdtemp(join(tmpdir(), "longhaul-gemini-"));
  const closing = new AbortController();
  // Every batch that is being written listens.
  setMaxListeners(0, closing.signal);
  const fake = await startFake<Controls>(({ url }) => {
    const project: Project = {
      url,
      options,
      files: new FileStore(folder, options),
      batches: [],
      charges: [],
      studio: new Studio(options),
      closing: closing.signal,
    };
    return {
      env: { GEMINI_API_KEY: options.apiKey ?? API_KEY, GOOGLE_GEMINI_BASE_URL: url },
      error: errorReply,
      refusals,
      routes: [uploadRoutes, fileRoutes, batchRoutes, modelRoutes]
        .flatMap((routesOf) => routesOf(project))
        .map((route) => guarded(route, options)),
      controls: {
        options,
        charges: project.charges,
        batches: project.batches,
        uploads: () => project.files.list(),
        peakConcurrency: () => project.studio.peak,
      },
    };
  });
  return {
    ...fake,
    async close() {
      closing.abort();
      await Promise.all([fake.close(), ...fake.batches.map((batch) => batch.written)]);
      await rm(folder, { recursive: true, force: true });
    },
  };
}
