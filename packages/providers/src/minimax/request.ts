import { LonghaulError } from "@longhaul/contracts";
import type { Input } from "../video/catalog.ts";
import type { HailuoDraft } from "../video/drafts.ts";

export function inputOf({ firstFrame, lastFrame, references }: HailuoDraft): Input {
  if (Object.values(references).every((media) => media.length === 0)) {
    return lastFrame ? "last frame" : firstFrame ? "first frame" : "text";
  }
  if (!firstFrame && !lastFrame) return "references";
  throw new LonghaulError("Frames and references cannot be mixed", {
    remedy: "Give a first or last frame, or reference media",
  });
}

export function checkPromptLength(prompt: string, most: number, model: string): void {
  const characters = [...prompt].length;
  if (characters <= most) return;
  throw new LonghaulError(`The prompt has ${characters} characters, and ${model} takes ${most} at most`, {
    remedy: `Shorten the one that begins ${JSON.stringify(prompt.slice(0, 40))}`,
  });
}
