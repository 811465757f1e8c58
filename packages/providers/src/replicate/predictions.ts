import { isDeepStrictEqual } from "node:util";
import {
  bearer,
  boughtNothing,
  type Call,
  explain,
  type Handle,
  handleSchema,
  LonghaulError,
  type Provider,
  ProviderError,
  quoted,
  type Service,
  type Snapshot,
  type Status,
} from "@longhaul/contracts";
import { z } from "zod";
import { callApi, fetchOutput } from "../model-hub/api.ts";
import {
  type ModelRun,
  modelRun,
  type RunDraft,
  uploadedUrls,
  uploadFiles,
  withUrls,
} from "../model-hub/hub.ts";
import { saveOutput } from "../model-hub/outputs.ts";
import { type HubPrices, hubCatalog, quoteRun } from "../model-hub/prices.ts";
import { PHRASES } from "../phrases/index.ts";
import { lenient, unlessMissing, verdictIn } from "../tolerance.ts";
import { uploadName } from "../upload-name.ts";
import { getModel, parseModelId } from "./models.ts";

const UPLOAD_MS = 15 * 60_000;
const SUBMIT_MS = 120_000;
const PAGES_SEARCHED = 5;
/** How far Replicate's clock may be from ours when a lost prediction is looked for. */
const CLOCK_SLACK_MS = 60_000;
const REMOVED = "It was generated, but Replicate has deleted the output, as it does after an hour.";

const text = lenient(z.string());

const prediction = z.lazy(() =>
  z.object({
    id: z.string().min(1),
    status: text,
    model: text,
    version: text,
    created_at: text,
    input: z.unknown().optional(),
    output: z.unknown().optional(),
    error: z.unknown().optional(),
    logs: text,
    data_removed: lenient(z.boolean()),
  }),
);

type Prediction = z.output<typeof prediction>;

const page = z.object({ results: z.array(prediction), next: z.string().nullish() });

const service: Service = {
  name: "replicate",
  title: "Replicate",
  key: { variable: "REPLICATE_API_TOKEN", headers: bearer },
  url: { variable: "REPLICATE_BASE_URL", default: "https://api.replicate.com/v1" },
  foreignLinks: true,
  async check(connection) {
    await callApi(connection, { url: "/predictions" }, page);
    return "the token is accepted";
  },
};

/** Replicate has no API for prices, and a prediction does not say what it cost. */
export const prices: HubPrices = { catalog: hubCatalog("replicate") };

export const replicate: Provider<RunDraft, ModelRun, Handle, Handle, string[]> = {
  name: "replicate-v1",
  service,
  catalog: prices.catalog,
  limits: { pollMs: 3_000, perMinute: 600 },
  submitsThroughHttp: true,
  stored: { request: modelRun, prepared: uploadedUrls, result: handleSchema },

  quote(run, call) {
    parseModelId(run.model);
    return quoteRun(run, prices, call);
  },

  async prepare({ request, prepared = [] }, call) {
    const urls = await uploadFiles(request, prepared, (file) => upload(file, call), call.checkpoint);
    return { state: "ready", prepared: urls };
  },

  async submit({ request, prepared = [] }, call) {
    const { id } = await create(request.model, withUrls(request, prepared), call);
    return { state: "accepted", handle: { id } };
  },

  async poll([{ id }], call) {
    const isAnswer = verdictIn(prediction, (each) => each.id === id && each.status === "failed");
    const found = await callApi(call, { url: pathOf(id), isAnswer }, prediction).catch(unlessMissing);
    return new Map(found && [[id, statusOf(found, call)]]);
  },

  async collect({ id }, call) {
    const { output, data_removed } = await fetchOutput(call, pathOf(id), prediction);
    if (data_removed) throw new ProviderError(call, "not_found", "the output has been deleted");
    return saveOutput(output, call);
  },

  async cancel({ id }, call) {
    await callApi(call, { method: "POST", url: `${pathOf(id)}/cancel`, safe: true }, z.unknown());
    return undefined;
  },

  async find({ request, prepared = [], sentAt }, call) {
    const { name, version } = parseModelId(request.model);
    const input = withUrls(request, prepared);
    const handles = (await madeSince(sentAt - CLOCK_SLACK_MS, call))
      .filter(
        (each) =>
          (name ? each.model === name : each.version === version) && isDeepStrictEqual(each.input, input),
      )
      .map(({ id }) => ({ id }));
    return { handles, certain: true };
  },

  recognise: (id) => (/^[a-z0-9]+$/.test(id) ? { id } : undefined),
};

function pathOf(id: string): string {
  return `/predictions/${encodeURIComponent(id)}`;
}

async function upload(file: Snapshot, call: Call): Promise<string> {
  const mimeType = file.mimeType ?? "application/octet-stream";
  const form = { content: { name: uploadName(file), mimeType, content: await call.inputs.read(file) } };
  const uploaded = z.object({ urls: z.object({ get: z.string() }) });
  return (await callApi(call, { url: "/files", form, safe: true, timeoutMs: UPLOAD_MS }, uploaded)).urls.get;
}

/** Only an official model runs by its name. Any other answers 404, which buys nothing, and runs by its version. */
async function create(model: string, input: object, call: Call): Promise<Prediction> {
  const post = (url: string, json: object): Promise<Prediction> =>
    callApi(call, { url, json, timeoutMs: SUBMIT_MS }, prediction);
  const { name, version } = parseModelId(model);
  if (version || !name) return post("/predictions", { version, input });

  const byName = await post(`/models/${name}/predictions`, { input }).catch(unlessMissing);
  if (byName) return byName;
  const latest = await latestVersion(name, call);
  if (latest) return post("/predictions", { version: latest, input });
  throw new ProviderError(call, "model", `${name} was not found (HTTP 404)`, {
    remedy: `Name a version as owner/name:version, or ${PHRASES.searchModels}`,
  });
}

/** This lookup is free, so its failure is reported as unbilled, and never as a missing model. */
async function latestVersion(name: string, call: Call): Promise<string | undefined> {
  try {
    return (await getModel(name, call))?.latest_version?.id;
  } catch (error) {
    if (boughtNothing(error)) throw error;
    throw new LonghaulError(`The latest version of ${name} could not be looked up. ${explain(error)}`, {
      remedy: "Try again, or name a version as owner/name:version",
    });
  }
}

function statusOf({ id, status, error, logs = "", data_removed }: Prediction, call: Call): Status<Handle> {
  switch (status) {
    case "succeeded":
      return data_removed ? { state: "expired", reason: REMOVED } : { state: "done", result: { id } };
    case "failed":
      return {
        state: "failed",
        reason: quoted(call, typeof error === "string" ? error : JSON.stringify(error ?? "It failed.")),
      };
    case "canceled":
      return { state: "cancelled", reason: "Replicate has cancelled it." };
    case "aborted":
      return { state: "failed", reason: "Replicate aborted it: its deadline passed before it started." };
    default:
      return { state: "running", progress: progressIn(logs) };
  }
}

/** Most models log a progress bar. */
function progressIn(logs: string): number | undefined {
  const percent = [...logs.slice(-500).matchAll(/^ *(100|\d\d?)%/gm)].at(-1)?.[1];
  return percent === undefined ? undefined : Number(percent);
}

async function madeSince(time: number, call: Call): Promise<Prediction[]> {
  const recent: Prediction[] = [];
  let url: string | undefined = "/predictions";
  for (let pages = 0; url && pages < PAGES_SEARCHED; pages += 1) {
    const { results, next }: z.output<typeof page> = await callApi(call, { url }, page);
    const fresh = results.filter(({ created_at = "" }) => Date.parse(created_at) >= time);
    recent.push(...fresh);
    url =
      next && fresh.length === results.length ? `/predictions${URL.parse(next)?.search ?? ""}` : undefined;
  }
  return recent;
}
