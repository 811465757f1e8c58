import { type Call, LonghaulError, type Quote } from "@longhaul/contracts";
import { inputOf } from "../minimax/request.ts";
import { chooseSettings, videoCatalog } from "../video/catalog.ts";
import { requireLink } from "../video/media.ts";
import { droppedAudioAndSeed, type VideoProvider, type VideoRequest } from "../video/request.ts";
import { isH3 } from "./h3.ts";
import { route } from "./route.ts";

const USE_H3 = "use the model MiniMax-H3";

const catalog = videoCatalog("acedata-hailuo", [
  { id: "minimax-t2v", summary: "The default for text." },
  { id: "minimax-i2v", summary: "The default for an image.", inputs: ["first frame"] },
  { id: "minimax-i2v-director", summary: "Follows camera directions.", inputs: ["first frame"] },
]);

function quote(asked: VideoRequest, call: Call): Quote<object> {
  const { prompt, firstFrame, duration, resolution, aspectRatio } = asked;
  const input = inputOf(asked);
  const {
    id: model,
    entry,
    notices,
  } = call.models.resolve(catalog, asked.model ?? (firstFrame ? "minimax-i2v" : "minimax-t2v"));
  if (duration || resolution || aspectRatio || input === "last frame" || input === "references") {
    throw new LonghaulError(
      `On AceDataCloud, ${model} takes a prompt and a first frame, and no duration, resolution, ratio, last frame or references`,
      { remedy: `Leave them out, or ${USE_H3}` },
    );
  }
  if (firstFrame && model === "minimax-t2v")
    notices.push("minimax-t2v is a text model, and may ignore the image.");
  notices.push(...droppedAudioAndSeed(asked));

  const { usd } = chooseSettings(entry, { input, resolution, duration });
  const first_image_url = firstFrame && requireLink(firstFrame, call, `${USE_H3}, which takes local files`);
  const request = { action: "generate", model, prompt, first_image_url, callback_url: asked.callbackUrl };
  return { request, model, usd, notices };
}

export const acedataHailuo: VideoProvider<VideoRequest> = {
  ...route("hailuo", `Set MINIMAX_API_KEY to buy from MiniMax directly, or ${USE_H3}`),
  catalog,
  suits: ({ model }) => !isH3(model),
  quote,
};
