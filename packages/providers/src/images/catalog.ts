import { type Catalog, modelEntry } from "@longhaul/contracts";
import { z } from "zod";

const imageModel = modelEntry.extend({
  /** Gemini's resolution tiers. */
  sizes: z.array(z.string()).optional(),
  aspectRatios: z.array(z.string()).optional(),
  qualities: z.array(z.string()).optional(),
  /** By tier on Gemini, and by quality elsewhere. */
  usdPerImage: z.record(z.string(), z.number().min(0)).optional(),
  /** The same in Gemini's Batch API. */
  usdPerEconomyImage: z.record(z.string(), z.number().min(0)).optional(),
  /** Prices an image after the fact, from the usage in its reply. */
  usdPerMillionTokens: z.object({ text: z.number().min(0), output: z.number().min(0) }).optional(),
});

export type ImageModel = z.output<typeof imageModel>;
export type ImageCatalog = Catalog<ImageModel>;

export const DEFAULT_GEMINI_IMAGE_MODEL = "gemini-nano-banana-2.1";
export const DEFAULT_OPENAI_IMAGE_MODEL = "gpt-image-2.6-flare";

export const ASPECT_RATIOS = ["1:1", "2:3", "3:2", "3:4", "4:3", "4:5", "5:4", "9:16", "16:9", "21:9"];
const WITH_BANNERS = [...ASPECT_RATIOS, "1:4", "4:1", "1:8", "8:1"];
const GEMINI_PRICES_CHECKED = "2026-11-11";

function retired(id: string, on: string, successor: string, aliases?: string[]): ImageModel {
  return { id, aliases, retires: { on, successor } };
}

const IMAGEN = ["", "-fast", "-ultra"].map((variant) =>
  retired(`imagen-4${variant}`, "2026-08-17", DEFAULT_GEMINI_IMAGE_MODEL, [
    `imagen-4.0${variant}-generate-001`,
  ]),
);

const RETIRED_AT_OPENAI = [
  retired("gpt-image-1.5", "2026-12-01", DEFAULT_OPENAI_IMAGE_MODEL),
  retired("gpt-image-1-mini", "2026-12-01", DEFAULT_OPENAI_IMAGE_MODEL),
  retired("chatgpt-image-latest", "2026-12-01", DEFAULT_OPENAI_IMAGE_MODEL),
  retired("gpt-image-1", "2026-10-23", DEFAULT_OPENAI_IMAGE_MODEL),
  retired("dall-e-3", "2026-05-12", DEFAULT_OPENAI_IMAGE_MODEL),
  retired("dall-e-2", "2026-05-12", DEFAULT_OPENAI_IMAGE_MODEL),
];

function mayBeServed(entry: ImageModel): ImageModel {
  return { ...entry, retires: entry.retires && { ...entry.retires, mayBeServed: true } };
}

export const geminiImageCatalog: ImageCatalog = {
  name: "gemini-images",
  schema: imageModel,
  entries: [
    {
      id: DEFAULT_GEMINI_IMAGE_MODEL,
      summary: "Imagen 4's successor",
      sizes: ["1K", "2K", "4K"],
      aspectRatios: WITH_BANNERS,
      usdPerImage: { "1K": 0.0336, "2K": 0.0504, "4K": 0.113 },
      usdPerEconomyImage: { "1K": 0.0168, "2K": 0.0252, "4K": 0.0565 },
      checked: GEMINI_PRICES_CHECKED,
    },
    { id: "gemini-nano-banana-3", sizes: ["1K", "2K", "4K", "8K"], aspectRatios: WITH_BANNERS },
    {
      id: "gemini-3-pro-image",
      summary: "The most detailed",
      sizes: ["1K", "2K", "4K"],
      aspectRatios: ASPECT_RATIOS,
      usdPerImage: { "1K": 0.134, "2K": 0.134, "4K": 0.24 },
      checked: GEMINI_PRICES_CHECKED,
    },
    {
      id: "gemini-3.1-flash-lite-image",
      sizes: ["1K"],
      aspectRatios: ASPECT_RATIOS,
      usdPerImage: { "1K": 0.0336 },
      usdPerEconomyImage: { "1K": 0.0168 },
      checked: GEMINI_PRICES_CHECKED,
    },
    {
      id: "gemini-3.1-flash-image",
      summary: `Superseded by ${DEFAULT_GEMINI_IMAGE_MODEL}`,
      sizes: ["512", "1K", "2K", "4K"],
      aspectRatios: ASPECT_RATIOS,
      usdPerImage: { "512": 0.045, "1K": 0.067, "2K": 0.101, "4K": 0.151 },
      checked: GEMINI_PRICES_CHECKED,
    },
    {
      ...retired("gemini-2.5-flash-image", "2027-03-15", DEFAULT_GEMINI_IMAGE_MODEL),
      sizes: ["1K"],
      aspectRatios: ASPECT_RATIOS,
      usdPerImage: { "1K": 0.039 },
      usdPerEconomyImage: { "1K": 0.0195 },
      checked: GEMINI_PRICES_CHECKED,
    },
    mayBeServed(retired("gemini-3-pro-image-preview", "2026-06-25", "gemini-3-pro-image")),
    mayBeServed(retired("gemini-3.1-flash-image-preview", "2026-06-25", DEFAULT_GEMINI_IMAGE_MODEL)),
    ...IMAGEN,
  ],
};

const QUALITIES = ["auto", "low", "medium", "high"];
export const FINEST_QUALITIES = [...QUALITIES, "xhigh", "max"];
const GPT_IMAGE_2_5 = {
  qualities: FINEST_QUALITIES,
  usdPerMillionTokens: { text: 5, output: 30 },
  checked: "2026-12-25",
};

export const openAiImageCatalog: ImageCatalog = {
  name: "openai-images",
  schema: imageModel,
  entries: [
    { id: DEFAULT_OPENAI_IMAGE_MODEL, summary: "Fast", qualities: FINEST_QUALITIES },
    { id: "gpt-image-2.6-sunburst", summary: "Detailed", qualities: FINEST_QUALITIES },
    { id: "gpt-image-2.5-flare", ...GPT_IMAGE_2_5 },
    { id: "gpt-image-2.5-sunburst", ...GPT_IMAGE_2_5 },
    { ...retired("gpt-image-2", "2027-02-10", DEFAULT_OPENAI_IMAGE_MODEL), qualities: QUALITIES },
    ...RETIRED_AT_OPENAI,
  ],
};

/** Each organisation enables its own models, so this only says what is known of some. Ids pass as typed. */
export const nexosCatalog: ImageCatalog = {
  name: "nexos",
  schema: imageModel,
  entries: [{ id: "flux-1.1-pro" }, ...[...IMAGEN, ...RETIRED_AT_OPENAI].map(mayBeServed)],
};
