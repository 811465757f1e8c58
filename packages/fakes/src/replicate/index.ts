import { type Fake, type FakeRequest, hasBearer, json, type Reply, route, startFake } from "../kit/index.ts";
import { describeModel, describeVersion, findModel, searchModels, versionOf } from "./models.ts";
import {
  openPredictions,
  type PredictionControls,
  type ReplicateOptions,
  type ReplicateOrder,
} from "./predictions.ts";
import { notFound, problem } from "./problem.ts";
import { openUploads, type ReplicateUpload } from "./uploads.ts";

export type { ReplicateOptions, ReplicateOrder, ReplicateUpload };

const KEY = "r8_fake-replicate-token";

export interface ReplicateControls extends PredictionControls {
  /** Oldest first. */
  uploads: readonly ReplicateUpload[];
}

export type ReplicateFake = Fake & ReplicateControls;

/**
 * Replicate's API. `REPLICATE_BASE_URL` ends in `/v1`.
 *
 * Models: `demo/sketch` (`num_outputs` images), `demo/motion` (a video from `image`), `demo/scribe` (text, in
 * tokens) and `demo/poster` (an image, and no schema), each with a `prompt`; and `community/upscale` (an image
 * from `image`), which runs only by version.
 *
 * Routes: "submit", "poll", "cancel", "list", "upload", "file", "models", "search" and "download".
 */
export function startReplicate(options: ReplicateOptions = {}): Promise<ReplicateFake> {
  return startFake<ReplicateControls>((kit) => {
    const predictions = openPredictions(kit, options);
    const { uploads, routes: uploadRoutes } = openUploads(kit);
    return {
      env: { REPLICATE_API_TOKEN: KEY, REPLICATE_BASE_URL: `${kit.url}/v1` },
      error: problem,
      authorized: (request) => hasBearer(request, KEY),
      routes: [
        ...predictions.routes,
        ...uploadRoutes,
        route("search", "QUERY /v1/models", search),
        route("models", "GET /v1/models/*model/versions/:version", version),
        route("models", "GET /v1/models/*model", ({ params }) =>
          json(describeModel(findModel(params.model))),
        ),
      ],
      controls: { ...predictions.controls, uploads },
    };
  });
}

function search({ bytes }: FakeRequest): Reply {
  return json({ results: searchModels(bytes.toString()).map(describeModel), next: null });
}

function version({ params }: FakeRequest): Reply {
  const model = findModel(params.model);
  return model.documented && params.version === versionOf(model) ? json(describeVersion(model)) : notFound();
}
