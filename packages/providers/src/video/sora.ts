import { type Connection, LonghaulError } from "@longhaul/contracts";
import { chooseSettings, type Settings, type VideoModel } from "./catalog.ts";
import type { SoraDraft } from "./drafts.ts";
import type { Media } from "./media.ts";

export const SORA_CLOSED_ON = "2026-09-24";

export const SORA_IS_GONE = `OpenAI closed its Sora API on ${SORA_CLOSED_ON}. Set SORA_BASE_URL (ending in /v1) to a gateway and name a model that it serves, or set OPENROUTER_API_KEY`;

const HD = { landscape: "1280x720", portrait: "720x1280" };

/** What the original server's tools took, and so what has to work everywhere. */
const ORIGINAL_LARGE_SIZES = ["1792x1024", "1024x1792"];
const ORIGINAL_SECONDS = [4, 8, 10, 12, 15, 25];

export function isPixelSize(size: string | undefined): size is string {
  return /^\d+x\d+$/.test(size ?? "");
}

function shapeOf(size: string): { orientation: keyof typeof HD; shortSide: number } {
  const [width = 0, height = 0] = size.split("x").map(Number);
  return { orientation: width < height ? "portrait" : "landscape", shortSide: Math.min(width, height) };
}

/** The size in pixels: `small` is 720p, and `large` the model's next size above it. */
export function inPixels(
  { size, orientation }: SoraDraft,
  model: VideoModel | undefined,
): string | undefined {
  const offered = model?.offers?.flatMap(({ resolutions }) => resolutions.filter(isPixelSize));
  if (isPixelSize(size)) {
    if (orientation && orientation !== shapeOf(size).orientation) {
      throw new LonghaulError(`${size} is not ${orientation}`, { remedy: "Leave orientation out" });
    }
    if (!offered || offered.includes(size) || !ORIGINAL_LARGE_SIZES.includes(size)) return size;
  } else if (size !== undefined && size !== "small" && size !== "large") {
    throw new LonghaulError(`${JSON.stringify(size)} is not a size`, {
      remedy: "Use small, large, or pixels such as 1280x720",
    });
  }
  if (!size && !orientation) return undefined;

  const wanted = isPixelSize(size) ? shapeOf(size).orientation : (orientation ?? "landscape");
  const isLarger = (each: string): boolean =>
    shapeOf(each).orientation === wanted && shapeOf(each).shortSide > 720;
  return (size && size !== "small" && offered?.find(isLarger)) || HD[wanted];
}

/** One of the original's lengths becomes the longest on offer that is no longer, so it never costs more. */
function inSeconds(duration: number | undefined, model: VideoModel | undefined): number | undefined {
  const offered = model?.offers?.flatMap(({ seconds }) => seconds);
  const neverWorked = model?.id === "sora-2" && duration === 25;
  if (!duration || !offered || !ORIGINAL_SECONDS.includes(duration) || neverWorked) return duration;
  const shorter = offered.filter((seconds) => seconds <= duration);
  return shorter.length > 0 ? Math.max(...shorter) : duration;
}

export function firstImage({ images }: SoraDraft, notices: string[]): Media | undefined {
  if (images.length > 1)
    notices.push(`Only the first of the ${images.length} images was sent: this model takes one.`);
  return images[0];
}

/** Fits a draft to a service that counts in pixels and has no characters, noting each change. */
export function translate(
  draft: SoraDraft,
  model: VideoModel | undefined,
  notices: string[],
  { service }: Connection,
): Settings & { image: Media | undefined } {
  if (draft.character) {
    throw new LonghaulError(`${service.title} cannot take a character from a video; only AceDataCloud can`, {
      remedy:
        "Give a still of the character to sora_generate_video_from_image, or set ACEDATACLOUD_API_TOKEN",
    });
  }
  const image = firstImage(draft, notices);
  const settings = chooseSettings(model, {
    input: image ? "first frame" : "text",
    resolution: inPixels(draft, model),
    duration: inSeconds(draft.duration, model),
  });
  if (draft.size && draft.size !== settings.resolution) {
    notices.push(`size ${draft.size} was sent as ${settings.resolution}.`);
  }
  if (draft.duration && draft.duration !== settings.duration) {
    notices.push(`${draft.duration} s is not offered here, so ${settings.duration} s was sent.`);
  }
  return { ...settings, image };
}
