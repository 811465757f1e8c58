import { LonghaulError } from "@longhaul/contracts";
import type { Input } from "../video/catalog.ts";
import type { VideoRequest } from "../video/request.ts";

/** What the video starts from. Throws for a combination that no MiniMax model takes. */
export function inputOf({ firstFrame, lastFrame, references = {}, character }: VideoRequest): Input {
  if (character) {
    throw new LonghaulError("MiniMax cannot take a character from a video", {
      remedy: "Give the clip as a reference video",
    });
  }
  if (Object.values(references).every((media = []) => media.length === 0)) {
    return lastFrame ? "last frame" : firstFrame ? "first frame" : "text";
  }
  if (!firstFrame && !lastFrame) return "references";
  throw new LonghaulError("Frames and references cannot be mixed", {
    remedy: "Give a first or last frame, or reference media",
  });
}

export const RATIO_DROPPED = "The aspect ratio was left out: the frame sets the video's shape.";

export function checkPromptLength(prompt: string, most: number, model: string): void {
  const characters = [...prompt].length;
  if (characters <= most) return;
  throw new LonghaulError(`The prompt has ${characters} characters, and ${model} takes ${most} at most`, {
    remedy: `Shorten the one that begins ${JSON.stringify(prompt.slice(0, 40))}`,
  });
}
