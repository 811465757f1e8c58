import { defineTool, EFFECTS } from "@longhaul/mcp-core";
import {
  BUYING_TERMS,
  COMMON,
  generateMany,
  generateOne,
  MAIN_TERMS,
  PROMPT_LIST,
  submissionSchema,
} from "@longhaul/video-tools";
import { z } from "zod";
import { FRAMES, REFERENCES, ratio, readDraft, SETTINGS } from "./draft.ts";
import { hailuo } from "./product.ts";

export const generateVideo = defineTool({
  name: "hailuo_generate_video",
  title: "Generate a video from text",
  description:
    "Buy one MiniMax video from a text prompt, optionally guided by reference images, clips or sound. To animate an image use hailuo_generate_video_from_image; for several prompts, hailuo_generate_videos. Billed to the provider's key ($0.40 by default on MiniMax); the same request again returns the same task free. Returns a task_id for hailuo_get_task.",
  input: { ...COMMON, ...SETTINGS, ratio, ...REFERENCES, ...MAIN_TERMS },
  output: submissionSchema,
  annotations: EFFECTS.buys,
  handler: async (args, context) => generateOne(hailuo, await readDraft(args, context), args, context),
});

export const generateVideoFromImage = defineTool({
  name: "hailuo_generate_video_from_image",
  title: "Generate a video from an image",
  description:
    "Buy one MiniMax video that starts on a given image, and optionally ends on another; the image sets its shape. Without an image use hailuo_generate_video. Billed to the provider's key ($0.40 by default on MiniMax); the same request again returns the same task free. A local file is sent to the provider. Returns a task_id for hailuo_get_task.",
  input: {
    ...COMMON,
    ...FRAMES,
    first_image_url: z
      .string()
      .trim()
      .min(1)
      .describe(FRAMES.first_image_url.description ?? ""),
    ...SETTINGS,
    ...MAIN_TERMS,
  },
  output: submissionSchema,
  annotations: EFFECTS.buys,
  handler: async (args, context) => generateOne(hailuo, await readDraft(args, context), args, context),
});

const PER_ROW = { ...SETTINGS, ratio, ...FRAMES, ...REFERENCES };
const paths = [
  "first_image_url",
  "last_image_url",
  "reference_image_urls",
  "reference_video_urls",
  "reference_audio_urls",
] as const;

export const generateVideos = defineTool({
  name: "hailuo_generate_videos",
  title: "Generate many videos",
  description:
    "Buy up to 1,000 MiniMax videos, from a list of prompts or the rows of a spreadsheet or folder; per_row varies any setting, also last_image_url. Use instead of repeating hailuo_generate_video. Each costs money: dry_run gives the total; the same request again is free, and so are a file's rows that were bought before. Returns one task_id for hailuo_get_task; the videos are saved in one folder, with a results table.",
  input: {
    ...PROMPT_LIST,
    ...SETTINGS,
    ratio,
    first_image_url: FRAMES.first_image_url,
    reference_image_urls: REFERENCES.reference_image_urls,
    ...BUYING_TERMS,
  },
  output: submissionSchema,
  annotations: EFFECTS.buys,
  handler: (args, context) => generateMany(hailuo, { settings: PER_ROW, paths, readDraft }, args, context),
});
