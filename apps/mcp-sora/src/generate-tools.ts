import { defineTool, EFFECTS, type Tool, type ToolContext } from "@longhaul/mcp-core";
import {
  BUYING_TERMS,
  COMMON,
  generateMany,
  generateOne,
  MAIN_TERMS,
  MINOR_TERMS,
  PROMPT_LIST,
  type SubmissionReply,
  submissionSchema,
  type TermArguments,
} from "@longhaul/video-tools";
import { z } from "zod";
import {
  type ApiVersion,
  CHARACTER,
  type DraftArguments,
  images,
  last_image_url,
  PIXEL_SETTINGS,
  readDraft,
  reference_image_urls,
  SETTINGS,
  SOUND_AND_SEED,
} from "./draft.ts";
import { sora } from "./product.ts";

const BUYS = { output: submissionSchema, annotations: EFFECTS.buys };

const COSTS = "Costs money; a repeat returns the same task free. Returns a task_id for sora_get_task.";

const PER_ROW = {
  ...SETTINGS,
  image_urls: images.optional(),
  last_image_url,
  reference_image_urls,
  ...SOUND_AND_SEED,
};

const { prompt } = COMMON;
const callback_url = z
  .string()
  .describe("AceDataCloud and OpenRouter post the outcome here; gateways do not.");

function generate(
  version: ApiVersion,
): (args: DraftArguments & TermArguments, context: ToolContext) => Promise<SubmissionReply> {
  return async (args, context) => generateOne(sora, await readDraft(args, version, context), args, context);
}

export const generateTools: Tool[] = [
  defineTool({
    ...BUYS,
    name: "sora_generate_video",
    title: "Generate a video from text",
    description: `Buy one video from text: the usual choice. To animate an image use sora_generate_video_from_image; for several prompts, sora_generate_videos. ${COSTS}`,
    input: { prompt, ...SETTINGS, reference_image_urls, ...SOUND_AND_SEED, ...MAIN_TERMS },
    handler: generate("1.0"),
  }),
  defineTool({
    ...BUYS,
    name: "sora_generate_video_from_image",
    title: "Generate a video from an image",
    description: `Buy one video that starts from an image, which is sent to the provider; for Sora models its pixels must match size. Without one use sora_generate_video. ${COSTS}`,
    input: {
      prompt,
      image_urls: images.min(1),
      last_image_url,
      ...SETTINGS,
      ...SOUND_AND_SEED,
      ...MAIN_TERMS,
    },
    handler: generate("1.0"),
  }),
  defineTool({
    ...BUYS,
    name: "sora_generate_videos",
    title: "Generate many videos",
    description:
      "Buy up to 1,000 videos, from prompts or the rows of a spreadsheet or folder; per_row varies any setting. Use instead of repeating sora_generate_video. Each costs money: dry_run totals known prices; a repeat is free, as are a file's rows bought before. Returns one task_id for sora_get_task, and saves one folder with a results table.",
    input: { ...PROMPT_LIST, ...PER_ROW, ...BUYING_TERMS },
    handler: (args, context) =>
      generateMany(
        sora,
        {
          settings: PER_ROW,
          paths: ["image_urls", "last_image_url", "reference_image_urls"],
          readDraft: (row) => readDraft(row, "1.0", context),
        },
        args,
        context,
      ),
  }),
  defineTool({
    ...BUYS,
    name: "sora_generate_video_with_character",
    title: "Generate a video with a character",
    description: `Buy one video that reuses a character from another video. Needs AceDataCloud; elsewhere, give a still to sora_generate_video_from_image. ${COSTS}`,
    input: { prompt, ...CHARACTER, ...SETTINGS, ...MINOR_TERMS },
    handler: generate("1.0"),
  }),
  defineTool({
    ...BUYS,
    name: "sora_generate_video_async",
    title: "Generate a video, with a callback",
    description: `Buy one video, from text or images, and notify a webhook. Use only if the user has one: sora_generate_video also returns at once. ${COSTS}`,
    input: { prompt, callback_url, ...SETTINGS, image_urls: images.optional(), ...MINOR_TERMS },
    handler: generate("1.0"),
  }),
  defineTool({
    ...BUYS,
    name: "sora_generate_video_v2",
    title: "Generate a short video at an exact size",
    description: `Buy one short video at an exact pixel size, from text or an image. Use for AceDataCloud's version 2 API (4, 8 or 12 seconds); otherwise sora_generate_video does the same. ${COSTS}`,
    input: { prompt, ...PIXEL_SETTINGS, image_urls: images.optional(), ...MAIN_TERMS },
    handler: generate("2.0"),
  }),
  defineTool({
    ...BUYS,
    name: "sora_generate_video_v2_async",
    title: "Generate a short video, with a callback",
    description: `Buy one short video at an exact pixel size, and notify a webhook. Use only if the user has one; otherwise use sora_generate_video_v2. ${COSTS}`,
    input: { prompt, callback_url, ...PIXEL_SETTINGS, image_urls: images.optional(), ...MINOR_TERMS },
    handler: generate("2.0"),
  }),
];
