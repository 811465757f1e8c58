import { bearer, type Call, httpError, type Quote, type Service } from "@longhaul/contracts";
import { z } from "zod";
import { lenient } from "../tolerance.ts";
import { checkMedia, IMAGE } from "../video/media.ts";
import type { VideoProvider, VideoRequest } from "../video/request.ts";
import { translate } from "../video/sora.ts";
import {
  describeError,
  errorField,
  jsonBody,
  POLL_MS,
  pollResult,
  postOrder,
  saveVideo,
  statusOf,
  type VideoLink,
  videoLink,
} from "../video/tasks.ts";
import { checkAccess, messageIn, pathOf, readReceipt, retrieve } from "../video/videos-api.ts";
import { catalog, DEFAULT_MODEL } from "./catalog.ts";

const video = z.object({
  status: z.string(),
  error: errorField,
  unsigned_urls: lenient(z.array(z.string())),
  usage: lenient(z.object({ cost: z.number().min(0) })),
});

const service: Service = {
  name: "openrouter",
  title: "OpenRouter",
  key: { variable: "OPENROUTER_API_KEY", headers: bearer },
  url: { variable: "OPENROUTER_BASE_URL", default: "https://openrouter.ai/api/v1" },
  check: checkAccess,
};

function quote(asked: VideoRequest, call: Call): Quote<object> {
  const { id: model, entry, notices } = call.models.resolve(catalog, asked.model ?? DEFAULT_MODEL);
  if (!asked.model) notices.push(`Sora is closed, so the default on OpenRouter is ${model}.`);
  const { resolution: size, duration, usd, image } = translate(asked, entry, notices, call);
  checkMedia(image, IMAGE);
  const frame_images = image && [{ type: "image_url", image_url: { url: image }, frame_type: "first_frame" }];
  const request = {
    model,
    prompt: asked.prompt,
    duration,
    size,
    frame_images,
    generate_audio: asked.audio,
    seed: asked.seed,
    callback_url: asked.callbackUrl,
  };
  return { request, model, usd, notices };
}

/** It shares OpenAI's path but not its schema, and cannot list or cancel. */
export const openRouter: VideoProvider<VideoRequest, object, VideoLink> = {
  name: "openrouter",
  service,
  catalog,
  limits: { pollMs: POLL_MS },
  submitsThroughHttp: true,
  stored: { request: jsonBody, result: videoLink },
  // Its models are all named `author/model`.
  suits: ({ character, model = DEFAULT_MODEL }) => !character && model.includes("/"),
  quote,
  async submit({ request }, call) {
    const response = await postOrder("/videos", request, call);
    // A 402 with Retry-After is a temporary limit, not an empty balance.
    if (response.status === 402 && response.retryAfterMs !== undefined) {
      throw httpError(call, response, { message: messageIn(response), fault: "rate_limit" });
    }
    return readReceipt(response, call, `Choose a model that OpenRouter serves, such as ${DEFAULT_MODEL}`);
  },
  async poll([handle], call) {
    const record = await retrieve(handle, video, call);
    const result = { url: record?.unsigned_urls?.[0] ?? `${pathOf(handle)}/content?index=0` };
    const reason = describeError(record?.error);
    return pollResult(
      handle,
      record && { ...statusOf(record.status, { result, reason }), usd: record.usage?.cost },
    );
  },
  collect: saveVideo,
  recognise: (id) => ({ id }),
};
