import { isWebUrl, LonghaulError } from "@longhaul/contracts";
import type { ToolContext } from "@longhaul/mcp-core";
import { chooseProvider } from "@longhaul/providers/registry";
import type { VideoRequest } from "@longhaul/providers/video";
import { providerArgument, readMediaList } from "@longhaul/video-tools";
import { z } from "zod";
import { sora } from "./product.ts";

const ASPECT_RATIOS = { landscape: "16:9", portrait: "9:16" };
const MOST_IMAGES = 20;
const LONGEST_CHARACTER_SECONDS = 3;

const model = z
  .string()
  .optional()
  .describe("Any that the provider serves. Default: sora-2; on OpenRouter, Veo 3.1 Fast.");
const seconds = z.int().min(1).optional();
const provider = providerArgument(sora);

export const SETTINGS = {
  model,
  size: z.string().optional().describe("small (720p), large, or pixels such as 1280x720."),
  duration: seconds.describe("Seconds. Default 4; on AceDataCloud 15."),
  orientation: z.enum(["landscape", "portrait"]).optional().describe("Default landscape."),
  provider,
};

export const PIXEL_SETTINGS = {
  model,
  size: z.string().optional().describe("1280x720 (default), 720x1280, 1792x1024 or 1024x1792."),
  duration: seconds.describe("Seconds: 4 (default), 8 or 12."),
  provider,
};

export const images = z
  .array(z.string())
  .max(MOST_IMAGES)
  .describe("URLs or local paths of JPEG, PNG or WebP. Most models use only the first.");

export const CHARACTER = {
  character_url: z.string().describe("Public URL of a video that shows the character. No real people."),
  character_start: z
    .number()
    .optional()
    .describe("The whole second of character_url at which the character appears. Default 0."),
  character_end: z
    .number()
    .optional()
    .describe("Where that stretch ends: a whole second, 1 to 3 after character_start. Default: 1 after."),
};

export type DraftArguments = z.output<z.ZodObject<typeof SETTINGS>> &
  Partial<z.output<z.ZodObject<typeof CHARACTER>>> & {
    prompt?: string;
    image_urls?: string[];
    callback_url?: string;
  };

/** Which of AceDataCloud's two Sora APIs a tool prefers. */
export type ApiVersion = "1.0" | "2.0";

export async function readDraft(
  args: DraftArguments,
  apiVersion: ApiVersion,
  context: ToolContext,
): Promise<VideoRequest> {
  const { prompt = "", duration, orientation } = args;
  const settings: VideoRequest = {
    prompt,
    model: args.model?.trim() || undefined,
    resolution: args.size?.toLowerCase().replace(/\s/g, "").replace(/[×*]/, "x") || undefined,
    aspectRatio: orientation && ASPECT_RATIOS[orientation],
    duration,
    apiVersion,
    callbackUrl: args.callback_url || undefined,
    character: readCharacter(args),
  };
  const chosen = chooseProvider(sora, args.provider, settings, context.desk);
  const [firstFrame, ...image] = await readMediaList(args.image_urls, context, chosen);
  return { ...settings, firstFrame, references: { image } };
}

function readCharacter({
  character_url: url,
  character_start: start = 0,
  character_end: end = start + 1,
}: DraftArguments): VideoRequest["character"] {
  if (url === undefined) return undefined;
  if (!isWebUrl(url)) throw new LonghaulError("character_url must be a public http or https URL");
  const length = end - start;
  if (
    [start, end].every(Number.isInteger) &&
    start >= 0 &&
    length >= 1 &&
    length <= LONGEST_CHARACTER_SECONDS
  ) {
    return { url, start, end };
  }
  throw new LonghaulError(`A character cannot be taken from ${start} to ${end}`, {
    remedy:
      "character_start and character_end are whole seconds of the video, 1 to 3 apart, and not fractions of it",
  });
}
