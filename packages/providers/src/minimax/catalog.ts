import type { Models } from "@longhaul/contracts";
import { type VideoModel, videoCatalog } from "../video/catalog.ts";

export const DEFAULT_MODEL = "MiniMax-H3";

const checked = "2026-11-18";

const HAILUO_OFFERS = [
  { resolutions: ["768P"], seconds: [6], usd: 0.28 },
  { resolutions: ["768P"], seconds: [10], usd: 0.56 },
  { resolutions: ["1080P"], seconds: [6], usd: 0.49 },
];

export const v1Catalog = videoCatalog("minimax-v1", [
  {
    id: "MiniMax-Hailuo-2.3",
    aliases: ["minimax-t2v", "minimax-i2v", "minimax-i2v-director"],
    summary: "The earlier generation. Takes camera moves such as [Pan left] in the prompt.",
    checked,
    inputs: ["text", "first frame"],
    offers: HAILUO_OFFERS,
  },
  {
    id: "MiniMax-Hailuo-2.3-Fast",
    checked,
    inputs: ["first frame"],
    offers: [
      { resolutions: ["768P"], seconds: [6], usd: 0.19 },
      { resolutions: ["768P"], seconds: [10], usd: 0.32 },
      { resolutions: ["1080P"], seconds: [6], usd: 0.33 },
    ],
  },
  {
    id: "MiniMax-Hailuo-02",
    checked,
    inputs: ["text", "first frame", "last frame"],
    offers: [
      ...HAILUO_OFFERS,
      { resolutions: ["512P"], seconds: [6], usd: 0.1, inputs: ["first frame"] },
      { resolutions: ["512P"], seconds: [10], usd: 0.15, inputs: ["first frame"] },
    ],
  },
]);

/** The first is the default. */
const FROM_5_SECONDS = [5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];
const FROM_4_SECONDS = [...FROM_5_SECONDS, 4];

function perSecond(seconds: number[], prices: Record<string, number>): VideoModel["offers"] {
  return Object.entries(prices).map(([resolution, usdPerSecond]) => ({
    resolutions: [resolution],
    seconds,
    usdPerSecond,
  }));
}

const H3: Omit<VideoModel, "id"> = {
  checked,
  inputs: ["text", "first frame", "last frame", "references"],
  includedImages: 5,
};

export const v2Catalog = videoCatalog("minimax-v2", [
  {
    ...H3,
    id: DEFAULT_MODEL,
    summary: "The default.",
    usdPerExtraImage: 0.04,
    offers: perSecond(FROM_4_SECONDS, { "768P": 0.08, "2K": 0.13 }),
  },
  { ...H3, id: "MiniMax-H3-Highspeed", offers: perSecond(FROM_4_SECONDS, { "768P": 0.06, "480P": 0.04 }) },
  { ...H3, id: "MiniMax-H3-Lite", offers: perSecond(FROM_4_SECONDS, { "768P": 0.04, "480P": 0.025 }) },
  {
    ...H3,
    id: "MiniMax-H3-Max",
    includedImages: 2,
    offers: perSecond(FROM_5_SECONDS, { "768P": 0.08, "480P": 0.05 }),
  },
]);

/** A model in neither catalog is judged by its name: only Hailuo and its forerunners are on v1. */
export function isV1Model(name: string | undefined, models: Models): boolean {
  if (name === undefined || models.lookUp(v2Catalog, name)) return false;
  return models.lookUp(v1Catalog, name) !== undefined || /^(MiniMax-Hailuo|[TIS]2V-)/i.test(name);
}
