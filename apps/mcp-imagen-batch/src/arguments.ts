import { ARGUMENT, LONGEST_PROMPT } from "@longhaul/mcp-core";
import { imageProviders } from "@longhaul/providers/images";
import { z } from "zod";

const setting = z.string().trim().max(200).optional();

export const prompt = z
  .string()
  .max(LONGEST_PROMPT)
  .refine((text) => text.trim() !== "", "it is blank");

export const sessionId = z
  .string()
  .min(1)
  .describe("From start_image_batch, generate_image or list_image_batches.");

export const provider = z.enum(imageProviders.map(({ service }) => service.name)).optional();

export const preview = z
  .boolean()
  .optional()
  .describe("Also return a small JPEG of the image, inline and at preview_path.");

/** What the images look like, and who draws them. */
export const LOOK = {
  model: setting.describe(
    "An id from list_image_models, or any other. Default: the provider's current model.",
  ),
  provider: provider.describe("Default: the model's own, or else the first that has a key."),
  size: setting.describe(
    "Pixels such as 1792x1024, or 1K, 2K or 4K; the nearest offered is used. Default 1024x1024.",
  ),
  aspect_ratio: setting.describe("Such as 16:9. It overrides the shape of size."),
  quality: setting.describe(
    "standard (default) or hd; OpenAI also takes low, medium and high. On Gemini, hd without a size is 2K.",
  ),
  style: setting.describe("vivid or natural. Only Nexos has it; elsewhere, put the style in the prompt."),
  reference_images: z
    .array(z.string().min(1))
    .max(16)
    .optional()
    .describe(
      "Paths or URLs of PNG, JPEG or WebP images to edit, or to keep a character or style from. Not on Nexos.",
    ),
};

export type Look = z.output<z.ZodObject<typeof LOOK>>;

export const SPENDING = {
  project: ARGUMENT.project,
  take: ARGUMENT.take,
  max_cost_usd: ARGUMENT.maxCostUsd,
  dry_run: ARGUMENT.dryRun,
};
