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
  PIXEL_SETTINGS,
  readDraft,
  SETTINGS,
} from "./draft.ts";
import { sora } from "./product.ts";

const BUYS = { output: submissionSchema, annotations: EFFECTS.buys };

const COSTS =
  "Billed to the provider's key; the same request again returns the same task free. Settings that the provider lacks are translated with a notice, or refused before purchase. Returns a task_id for sora_get_task; the video takes minutes and is saved to disk by itself.";

const PER_ROW = { ...SETTINGS, image_urls: images.optional() };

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
    description: `Buy one video from a text prompt: the usual choice. To animate an image use sora_generate_video_from_image; for several prompts, sora_generate_videos. ${COSTS}`,
    input: { prompt, ...SETTINGS, ...MAIN_TERMS },
    handler: generate("1.0"),
  }),
  defineTool({
    ...BUYS,
    name: "sora_generate_video_from_image",
    title: "Generate a video from an image",
    description: `Buy one video that starts from an image, which is sent to the provider; for Sora models its pixels must match size. Without an image use sora_generate_video. ${COSTS}`,
    input: { prompt, image_urls: images.min(1), ...SETTINGS, ...MAIN_TERMS },
    handler: generate("1.0"),
  }),
  defineTool({
    ...BUYS,
    name: "sora_generate_videos",
    title: "Generate many videos",
    description:
      "Buy up to 1,000 videos, from a list of prompts or the rows of a spreadsheet or folder; per_row varies any setting. Use instead of repeating sora_generate_video. Each costs money: dry_run gives the total where prices are known; the same request again is free, and so are a file's rows that were bought before. Returns one task_id for sora_get_task; the videos are saved in one folder, with a results table. If some fail, the rest are kept and the group ends partial; a bad key or model stops it at the first.",
    input: { ...PROMPT_LIST, ...PER_ROW, ...BUYING_TERMS },
    handler: (args, context) =>
      generateMany(
        sora,
        { settings: PER_ROW, paths: ["image_urls"], readDraft: (row) => readDraft(row, "1.0", context) },
        args,
        context,
      ),
  }),
  defineTool({
    ...BUYS,
    name: "sora_generate_video_with_character",
    title: "Generate a video with a character",
    description: `Buy one video that reuses a character from a few seconds of another video. Needs AceDataCloud; with other providers, give a still to sora_generate_video_from_image. ${COSTS}`,
    input: { prompt, ...CHARACTER, ...SETTINGS, ...MINOR_TERMS },
    handler: generate("1.0"),
  }),
  defineTool({
    ...BUYS,
    name: "sora_generate_video_async",
    title: "Generate a video, with a callback",
    description: `Buy one video, from text or images, and have the provider notify a webhook. Use only if the user has one: sora_generate_video also returns at once. ${COSTS}`,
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
    description: `Buy one short video at an exact pixel size, and have the provider notify a webhook. Use only if the user has one; otherwise use sora_generate_video_v2. ${COSTS}`,
    input: { prompt, callback_url, ...PIXEL_SETTINGS, image_urls: images.optional(), ...MINOR_TERMS },
    handler: generate("2.0"),
  }),
];
