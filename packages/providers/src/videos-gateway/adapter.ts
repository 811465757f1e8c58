import {
  bearer,
  type Call,
  DownloadError,
  type Ending,
  type Handle,
  type Matches,
  type Quote,
  quoted,
  ResultError,
  readReply,
  type Save,
  type Service,
} from "@longhaul/contracts";
import { z } from "zod";
import { PHRASES } from "../phrases/index.ts";
import { lenient } from "../tolerance.ts";
import { VIDEO_FLOOR_USD } from "../video/catalog.ts";
import { checkMedia, IMAGE, type Media, mediaSchema } from "../video/media.ts";
import { droppedAudioAndSeed, type VideoProvider, type VideoRequest } from "../video/request.ts";
import { firstImage, SORA_IS_GONE, startsFromTextOrFrame, translate } from "../video/sora.ts";
import {
  createdAround,
  describeError,
  errorField,
  isSafeToDelete,
  POLL_MS,
  pollResult,
  saveVideo,
  statusOf,
  videoLink,
} from "../video/tasks.ts";
import { checkAccess, pathOf, refusalIn, retrieve } from "../video/videos-api.ts";
import { catalog, DEFAULT_MODEL } from "./catalog.ts";
import { create, fetchImage, type GatewayRequest, gatewayRequest } from "./create.ts";

const gatewayResult = videoLink.extend({
  /** Some servers have no `/content`, and name the file's address in the record. */
  alternative: z.string().optional(),
  /** A gateway may call a failed video completed, with an error beside that. */
  error: z.string().optional(),
});

type GatewayResult = z.output<typeof gatewayResult>;

const text = lenient(z.string());

const video = z.lazy(() =>
  z.object({
    id: text,
    status: z.string(),
    progress: lenient(z.number().min(0).max(100)),
    error: errorField,
    url: text,
    video_url: text,
    created_at: lenient(z.number()),
    model: text,
    prompt: text,
    seconds: lenient(z.union([z.string(), z.number()]).transform(String)),
    size: text,
  }),
);

const gateway: Service = {
  name: "gateway",
  title: "Videos Gateway",
  key: { variable: "SORA_API_KEY", optional: true, headers: bearer },
  url: { variable: "SORA_BASE_URL" },
  check: (connection) => checkAccess(connection, SORA_IS_GONE),
};

function quote(asked: VideoRequest, call: Call): Quote<GatewayRequest> {
  const { id: model, entry, notices } = call.models.resolve(catalog, asked.model ?? DEFAULT_MODEL);
  const image = firstImage(asked, notices);
  const input = image ? "first frame" : "text";
  const { resolution: size, duration, usd } = translate(asked, input, entry, notices, call);
  checkMedia(image, IMAGE);
  notices.push(...droppedAudioAndSeed(asked));
  if (asked.callbackUrl)
    notices.push(
      `${PHRASES.callbackUrl} was left out: gateways send no callbacks. The video is saved without one.`,
    );
  return {
    request: { model, prompt: asked.prompt, seconds: duration?.toString(), size, image },
    model,
    usd,
    notices,
  };
}

async function collect(result: GatewayResult, call: Call & { save: Save }): Promise<undefined> {
  try {
    return await saveVideo(result, call);
  } catch (error) {
    if (!(error instanceof DownloadError)) throw error;
    if (result.alternative) return collect({ url: result.alternative, error: result.error }, call);
    const isAbsent = error.isBadLink || error.reason === "gone";
    throw result.error && isAbsent ? new ResultError(`The gateway made no video: ${result.error}`) : error;
  }
}

async function cancel(handle: Handle, call: Call): Promise<Ending | undefined> {
  if (!(await isSafeToDelete(async () => (await retrieve(handle, video, call))?.status, call)))
    return undefined;
  const response = await call.http.request({ method: "DELETE", url: pathOf(handle) });
  if (!response.ok) throw refusalIn(response, call);
  // Only SGLang answers so.
  const goesOn = video.safeParse(response.json).data?.status === "deleted";
  const reason = goesOn
    ? "The server deleted its record, but may go on making the video, which can no longer be fetched."
    : "Cancelled while it was queued.";
  return { state: "cancelled", reason };
}

async function find(
  { request, sentAt }: { request: GatewayRequest; sentAt: number },
  call: Call,
): Promise<Matches<Handle>> {
  const response = await call.http.request({ url: "/videos", query: { limit: 100, order: "desc" } });
  if (!response.ok) throw refusalIn(response, call);
  const { data } = readReply(call, z.object({ data: z.array(video) }), response.json);
  const alike = data.filter(
    (each) =>
      createdAround(each.created_at, sentAt) &&
      (["model", "prompt", "seconds", "size"] as const).every(
        (field) => !each[field] || !request[field] || each[field] === request[field],
      ),
  );
  return {
    handles: alike.flatMap(({ id }) => (id ? { id } : [])),
    // No record says which image it was made from.
    certain: !request.image && alike.every(({ prompt }) => prompt),
  };
}

/** Any server that speaks OpenAI's `/v1/videos`: LiteLLM, new-api, vLLM-Omni, SGLang. */
export const videosGateway: VideoProvider<
  VideoRequest,
  GatewayRequest,
  GatewayResult,
  Handle,
  Media | undefined
> = {
  name: "videos-gateway",
  service: gateway,
  catalog,
  limits: { pollMs: POLL_MS },
  floorUsd: VIDEO_FLOOR_USD,
  submitsThroughHttp: true,
  stored: { request: gatewayRequest, prepared: mediaSchema, result: gatewayResult },
  fetchesLinksPrivately: true,
  suits: (request) => !request.character && startsFromTextOrFrame(request),
  quote,
  prepare: async ({ request }, call) => ({ state: "ready", prepared: await fetchImage(request.image, call) }),
  submit: ({ request, prepared }, call) => create({ ...request, image: prepared }, call),
  async poll([handle], call) {
    const record = await retrieve(handle, video, call);
    const reason = describeError(record?.error) || undefined;
    const alternative = record?.url || record?.video_url;
    const result = { url: `${pathOf(handle)}/content`, alternative, error: reason && quoted(call, reason) };
    return pollResult(
      handle,
      record && statusOf(record.status, { result, reason, progress: record.progress }),
    );
  },
  collect,
  cancel,
  find,
  recognise: (id) => ({ id }),
};
