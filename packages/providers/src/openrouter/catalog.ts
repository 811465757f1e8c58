import { type VideoModel, videoCatalog } from "../video/catalog.ts";
import { SORA_CLOSED_ON } from "../video/sora.ts";

export const DEFAULT_MODEL = "google/veo-3.1-fast";

/** Prices are for a second with sound, which is what OpenRouter makes unless told otherwise. */
function veo(id: string, at720p: number, at1080p: number): VideoModel {
  const seconds = [4, 6, 8];
  return {
    id,
    checked: "2026-12-25",
    offers: [
      { resolutions: ["1280x720", "720x1280"], seconds, usdPerSecond: at720p },
      { resolutions: ["1920x1080", "1080x1920"], seconds, usdPerSecond: at1080p },
    ],
  };
}

export const catalog = videoCatalog("openrouter", [
  { ...veo(DEFAULT_MODEL, 0.1, 0.12), summary: "The default." },
  veo("google/veo-3.1", 0.4, 0.4),
  veo("google/veo-3.1-lite", 0.05, 0.08),
  { id: "openai/sora-2", aliases: ["sora-2"], retires: { on: SORA_CLOSED_ON, successor: DEFAULT_MODEL } },
  {
    id: "openai/sora-2-pro",
    aliases: ["sora-2-pro"],
    retires: { on: SORA_CLOSED_ON, successor: "google/veo-3.1" },
  },
]);
