import {
  type Call,
  explain,
  type HttpResponse,
  handleSchema,
  type Provider,
  quoted,
  type Status,
} from "@longhaul/contracts";
import { z } from "zod";
import { callApi, errorOf, fetchOutput, MOST_RESULT_BYTES } from "../model-hub/api.ts";
import {
  type ModelRun,
  modelRun,
  type RunDraft,
  uploadedUrls,
  uploadFiles,
  withUrls,
} from "../model-hub/hub.ts";
import { saveOutput } from "../model-hub/outputs.ts";
import { quoteRun } from "../model-hub/prices.ts";
import { PHRASES } from "../phrases/index.ts";
import { lenient, unlessMissing, verdictIn } from "../tolerance.ts";
import { billableUnits, billedUsd, prices } from "./prices.ts";
import { checkModelId, hostOf, service } from "./service.ts";
import { upload } from "./storage.ts";

const SUBMIT_MS = 120_000;
/** The queue takes any path below an app, which then answers for one that it lacks. */
const NO_SUCH_PATH = /\bpath \S+ not found|path_does_not_exist/i;

const queuedRequest = handleSchema.extend({
  /** Below the queue's URL. It is made here, since a key must not follow a URL from a reply. */
  path: z.string(),
  /** Prices its result. Absent for work made elsewhere, or by version 0.1.0. */
  model: z.string().optional(),
});

type Queued = z.output<typeof queuedRequest>;

const errorType = lenient(z.string());
const statusReply = z.object({ status: z.string(), error: z.unknown().optional(), error_type: errorType });
const modelError = z.lazy(() => z.object({ error_type: errorType, detail: lenient(z.array(z.unknown())) }));

export const fal: Provider<RunDraft, ModelRun, Queued, Queued, string[]> = {
  name: "fal-queue",
  service,
  catalog: prices.catalog,
  limits: { pollMs: 3_000 },
  submitsThroughHttp: true,
  stored: { request: modelRun, prepared: uploadedUrls, handle: queuedRequest, result: queuedRequest },

  quote(run, call) {
    checkModelId(run.model);
    return quoteRun(run, prices, call);
  },

  async prepare({ request, prepared = [] }, call) {
    const host = hostOf(call, "FAL_REST_URL");
    const urls = host
      ? await uploadFiles(request, prepared, (file) => upload(file, host, call), call.checkpoint)
      : prepared;
    return { state: "ready", prepared: urls };
  },

  async submit({ request, prepared = [] }, call) {
    // Without fal's storage, a file goes inline.
    const urls = await Promise.all(
      request.files.map(({ file }, index) => prepared[index] ?? call.inputs.dataUrl(file)),
    );
    const { request_id: id } = await callApi(
      call,
      { url: `/${request.model}`, json: withUrls(request, urls), timeoutMs: SUBMIT_MS },
      z.object({ request_id: z.string().min(1) }),
    );
    return { state: "accepted", handle: { id, path: pathOf(request.model, id), model: request.model } };
  },

  async poll([queued], call) {
    const isAnswer = verdictIn(statusReply, ({ status }) => status === "COMPLETED");
    const reply = await callApi(call, { url: `${queued.path}/status`, isAnswer }, statusReply).catch(
      unlessMissing,
    );
    if (!reply) return new Map();
    return new Map([
      [queued.id, reply.status === "COMPLETED" ? await outcomeOf(queued, reply, call) : { state: "running" }],
    ]);
  },

  async collect({ path }, call) {
    return saveOutput(await fetchOutput(call, path, z.unknown().nonoptional()), call);
  },

  async cancel({ path }, call) {
    const response = await call.http.request({ method: "PUT", url: `${path}/cancel`, safe: true });
    const status = statusReply.safeParse(response.json).data?.status;
    // Even after "OK" the work may run on, so only its status ends the job.
    if (response.ok || status === "ALREADY_COMPLETED") return undefined;
    throw errorOf(call, response);
  },

  /** fal's ids mean nothing without their model, so work made elsewhere is named `<model>/requests/<id>`. */
  recognise(id) {
    const [, model, request] = /^((?:\w[\w.-]*\/){2,})requests\/([\w-]+)$/.exec(id) ?? [];
    return model && request ? { id, path: pathOf(model, request) } : undefined;
  },
};

/** A request lives under its model's app, without the model's sub-path. */
function pathOf(model: string, id: string): string {
  const app = model.split("/", /^(workflows|comfy)\//.test(model) ? 3 : 2).join("/");
  return `/${app}/requests/${encodeURIComponent(id)}`;
}

/** fal has no failed state: the status or the result of a completed request carries the error. */
async function outcomeOf(
  queued: Queued,
  status: z.output<typeof statusReply>,
  call: Call,
): Promise<Status<Queued>> {
  if (/cancel/.test(status.error_type ?? "")) return { state: "cancelled", reason: "fal has cancelled it." };
  const response = await call.http.request({ url: queued.path, maxBytes: MOST_RESULT_BYTES });
  if (!status.error && response.ok) {
    // The next request may be sent as soon as this one is done, so its cost cannot wait for the download.
    const [{ model }, units] = [queued, billableUnits(response)];
    const usd = model && units !== undefined ? await billedUsd(model, units, call) : undefined;
    return { state: "done", result: queued, usd };
  }
  const error = errorOf(call, response);
  if (response.status === 404 && NO_SUCH_PATH.test(response.text)) {
    const remedy = `fal has no such endpoint: check the end of the model's id, or ${PHRASES.searchModels}.`;
    return { state: "failed", reason: `${error.message}. ${remedy}` };
  }
  if (status.error || isVerdict(response)) {
    const isBrief = response.status !== 422 && typeof status.error === "string";
    return { state: "failed", reason: isBrief ? quoted(call, String(status.error)) : error.message };
  }
  if (error.fault === "not_found")
    return { state: "expired", reason: "It was generated, but fal no longer has the result." };
  // A model's own error can look like a fault of fal's. The difference is that it stays.
  const mayBeModels = response.json !== undefined && ["unavailable", "rejected"].includes(error.fault);
  if (!mayBeModels) throw error;
  return { state: "running", noResult: explain(error) };
}

/** Whether the reply is certainly the model's own error, as opposed to a failure to fetch the result. */
function isVerdict({ status, json, headers }: HttpResponse): boolean {
  const { error_type: type, detail } = modelError.safeParse(json).data ?? {};
  return status === 422 || Boolean(type ?? detail ?? headers["x-fal-error-type"]);
}
