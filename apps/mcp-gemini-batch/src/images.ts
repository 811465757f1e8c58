import { dirname } from "node:path";
import { jobResultSchema } from "@longhaul/formatters";
import type { Desk } from "@longhaul/job-engine";
import { ARGUMENT, answerSubmission, defineTool, EFFECTS, LONGEST_WAIT_SECONDS } from "@longhaul/mcp-core";
import { gemini, isUploadReference } from "@longhaul/providers/gemini";
import {
  DEFAULT_GEMINI_IMAGE_MODEL,
  geminiImages,
  type Reference,
  totalTokensOf,
} from "@longhaul/providers/images";
import { listWorkflow, orderMedia } from "@longhaul/workflows/media";
import { sumBy } from "es-toolkit";
import { z } from "zod";
import { modelArgument, optionalText, PURCHASE, temperature, wholeNumber } from "./arguments.ts";
import { attachmentOf, mimeTypeOf } from "./files/uploads.ts";

const ASPECT_RATIOS = ["1:1", "2:3", "3:2", "3:4", "4:3", "4:5", "5:4", "9:16", "16:9", "21:9"] as const;
const LARGEST_INLINE_IMAGE = 14e6;

export const generateImages = defineTool({
  name: "generate_images",
  title: "Generate images",
  toolset: "images",
  description:
    "Makes one to four images from a prompt, or edits an image, and saves them to disk. Use it for a few pictures now; for a list of prompts use the mcp-imagen-batch server. Each image is billed at full price, a few cents. It waits up to 45 seconds; the same call again buys nothing and gives the rest.",
  input: {
    prompt: z.string().trim().min(1).describe("What to draw, or how to change the input image."),
    model: modelArgument(DEFAULT_GEMINI_IMAGE_MODEL),
    aspectRatio: z.enum(ASPECT_RATIOS).optional().describe("Default 1:1, or the input image's."),
    numImages: wholeNumber(1, 4, 1).describe("How many images of this prompt. Each is billed."),
    inputImageUri: optionalText("Image to edit: a URI from upload_file, a path or a URL."),
    outputDir: ARGUMENT.outputDir,
    temperature,
    dryRun: ARGUMENT.dryRun,
    ...PURCHASE,
  },
  output: jobResultSchema.extend({
    images: z.array(
      z.object({
        filePath: z.string(),
        mimeType: z.string(),
        aspectRatio: z.string().optional(),
        index: z.number(),
      }),
    ),
    prompt: z.string(),
    model: z.string(),
    usage: z.object({ totalTokens: z.number(), imagesGenerated: z.number() }),
    outputDir: z.string().optional(),
  }),
  annotations: EFFECTS.buys,
  async handler(
    { prompt, model, numImages, inputImageUri, temperature, outputDir, aspectRatio: asked, ...terms },
    context,
  ) {
    const references = inputImageUri ? [await referenceOf(inputImageUri, context.desk)] : undefined;
    const aspectRatio = asked ?? (references ? undefined : "1:1");
    const row = {
      provider: geminiImages,
      draft: { model, prompt, aspectRatio, temperature, references },
      label: prompt,
    };
    const rows = Array.from({ length: numImages }, () => row);
    const order = {
      ...terms,
      rows,
      label: prompt,
      folder: outputDir,
      workflow: listWorkflow,
      ownFolder: false,
    };
    const { text, data, report } = await answerSubmission(
      await orderMedia(order, context.desk),
      order,
      context,
      { waitSeconds: LONGEST_WAIT_SECONDS },
    );

    const members = report?.members ?? [];
    const saved = members.flatMap(({ job, files }) =>
      files.map(({ path }) => ({ filePath: path, index: job.position })),
    );
    const images = await Promise.all(
      saved.map(async (image) => ({ ...image, aspectRatio, mimeType: await mimeTypeOf(image.filePath) })),
    );
    const usage = {
      totalTokens: sumBy(members, ({ job }) => totalTokensOf(job)),
      imagesGenerated: images.length,
    };
    return {
      text,
      data: {
        ...data,
        images,
        prompt: report?.job.label ?? "",
        model: report?.job.model ?? model,
        usage,
        outputDir: images[0] && dirname(images[0].filePath),
      },
    };
  },
});

async function referenceOf(source: string, desk: Desk): Promise<Reference> {
  const call = desk.connect(gemini);
  return isUploadReference(source)
    ? attachmentOf(source, desk)
    : desk.files.snapshot(source, { maxBytes: LARGEST_INLINE_IMAGE, http: call.http });
}
