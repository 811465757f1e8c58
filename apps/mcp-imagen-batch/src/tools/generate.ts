import { jobResultSchema } from "@longhaul/formatters";
import {
  ARGUMENT,
  defineTool,
  EFFECTS,
  LONGEST_WAIT_SECONDS,
  snakeCaseTerms,
  startJob,
} from "@longhaul/mcp-core";
import { z } from "zod";
import { LOOK, preview, prompt, SPENDING } from "../arguments.ts";
import { batchOf } from "../batch.ts";
import { IMAGE_FIELDS, withImage } from "../image-reply.ts";
import { chooseSettings } from "../settings.ts";

export const generateImage = defineTool({
  name: "generate_image",
  title: "Generate one image",
  description:
    "Generates one image from a prompt, or edits reference_images, and saves it on disk. For two or more, use start_image_batch. " +
    "Spends money (about $0.03 on the default Gemini model); the same call again returns the same image unless take is raised. Returns file_path or, after 45 seconds, a session_id for get_batch_status.",
  input: {
    prompt: prompt.describe("What to draw, or how to change the reference images."),
    ...LOOK,
    preview,
    output_dir: ARGUMENT.outputDir,
    file_name: z
      .string()
      .max(200)
      .optional()
      .describe("Without an extension. Default: from the prompt. Nothing is overwritten."),
    ...SPENDING,
  },
  output: jobResultSchema.extend({
    success: z.boolean().optional(),
    session_id: z.string().optional(),
    model: z.string().optional(),
    ...IMAGE_FIELDS,
  }),
  annotations: EFFECTS.buys,
  async handler(args, context) {
    const { provider, settings } = await chooseSettings(args, context.desk);
    const items = [{ draft: { ...settings, prompt: args.prompt }, label: args.prompt }];
    const order = { provider, items, ...snakeCaseTerms(args), fileName: args.file_name || undefined };
    const { text, data, report } = await startJob(order, context, { waitSeconds: LONGEST_WAIT_SECONDS });
    if (!report) return { text, data };

    const [image] = batchOf(report).images;
    const original = {
      success: image?.files[0] !== undefined,
      session_id: report.job.id,
      model: report.job.model,
    };
    return withImage({ text, data: { ...original, ...data } }, image, {
      preview: args.preview,
      files: context.desk.files,
    });
  },
});
