import { endsWait, type Job, LonghaulError } from "@longhaul/contracts";
import type { Desk } from "@longhaul/job-engine";
import {
  ARGUMENT,
  answerSubmission,
  defineTool,
  EFFECTS,
  type ListStyle,
  LONGEST_WAIT_SECONDS,
  MOST_RESULTS,
  readList,
  snakeCaseTerms,
  TABLE_ARGUMENTS,
} from "@longhaul/mcp-core";
import { economyImages } from "@longhaul/providers/images";
import { economyRows, imageBatchWorkflow } from "@longhaul/workflows/images";
import { orderMedia } from "@longhaul/workflows/media";
import { z } from "zod";
import { LOOK, type Look, preview, prompt, SPENDING } from "../arguments.ts";
import { batchOf } from "../batch.ts";
import { handOver } from "../handover.ts";
import { handoverReply, handoverSchema } from "../handover-reply.ts";
import { chooseSettings } from "../settings.ts";

const USUAL_COUNT = 4;

export const startImageBatch = defineTool({
  name: "start_image_batch",
  title: "Start an image batch",
  description:
    "Starts up to 1,000 images, from one prompt, a list, a sheet or a folder, in a folder of their own with a results table and a contact sheet. For one image, use generate_image. " +
    "Returns a session_id once the first is saved; the rest continue in the background. " +
    "Follow with get_next_image for each, or get_batch_status for all. Every image costs money: dry_run gives the price, the same call again is the same batch, and a file's rows that were bought before are free.",
  input: {
    prompt: prompt
      .optional()
      .describe("One prompt, drawn count times, or the template for input_file: A {{colour}} {{item}}."),
    prompts: z.array(prompt).max(MOST_RESULTS).optional().describe("Different prompts, one image each."),
    ...TABLE_ARGUMENTS,
    count: z
      .int()
      .min(1)
      .max(MOST_RESULTS)
      .optional()
      .describe(`Images of each prompt. Default: ${USUAL_COUNT} for prompt alone, otherwise 1.`),
    ...LOOK,
    economy: z
      .boolean()
      .optional()
      .describe("Use Gemini's Batch API: half price, but up to 24 hours and no early first image."),
    preview,
    output_dir: ARGUMENT.outputDir,
    wait_seconds: ARGUMENT.waitSeconds.describe("Wait this long for the rest. The first gets 45."),
    ...SPENDING,
  },
  output: handoverSchema.extend({ first_image_path: z.string().optional() }),
  annotations: EFFECTS.buys,
  async handler(args, context) {
    const { desk } = context;
    const { prompt, prompts = [], input_file: file, count = prompt && !file ? USUAL_COUNT : 1 } = args;
    if ([prompt || file, prompts.length].filter(Boolean).length !== 1) {
      throw new LonghaulError("A batch needs exactly one of prompt, prompts and input_file", {
        remedy: file ? "With input_file, prompt may be given as its template" : undefined,
      });
    }
    const read: ListStyle<typeof LOOK>["read"] = async (row) => {
      const { provider, settings } = await chooseSettings(args.economy ? onGemini(row) : row, desk);
      return { provider: args.economy ? economyRows : provider, draft: { ...settings, prompt: row.prompt } };
    };
    const typed = prompts.length > 0 ? prompts : undefined;
    const list = await readList(
      { ...args, prompts: typed },
      { settings: LOOK, paths: ["reference_images"], count, read },
      context,
    );
    const label = prompt ?? list.rows[0]?.label ?? "";
    const order = { ...list, ...snakeCaseTerms(args), label, workflow: imageBatchWorkflow, ownFolder: true };
    const submission = await orderMedia(order, desk);

    const wait = args.economy ? undefined : (job: Job) => awaitFirstImage(job, desk);
    const { text, data, report } = await answerSubmission(submission, order, context, {
      wait,
      waitSeconds: args.wait_seconds,
    });
    if (!report || args.dry_run) return { text, data };

    const extras = {
      repeated: data.repeated,
      next_take: data.next_take,
      rows: data.rows,
      notices: data.notices,
      preview: args.preview,
    };
    return handOver(batchOf(report), { waitSeconds: 0, first: true }, context, async (handover) => {
      const reply = await handoverReply(handover, extras, context);
      const { file_path: path, ...rest } = reply.data;
      return { ...reply, data: { first_image_path: path, ...rest } };
    });
  },
});

function onGemini(look: Look): Look {
  const { name } = economyImages.service;
  if ((look.provider ?? name) === name) return { ...look, provider: name };
  throw new LonghaulError("Only Gemini has economy batches", { remedy: "Leave out economy or provider" });
}

/**
 * Waits for the first image. If none is pending it waits for the batch's end, which is moments away and may
 * bring a refusal or a repeat's copies.
 */
function awaitFirstImage({ id }: Job, desk: Desk): Promise<boolean> {
  return desk.watch(LONGEST_WAIT_SECONDS, async () => {
    const { report, counts } = batchOf(await desk.get(id));
    return endsWait(report.job) || (counts.succeeded > 0 && counts.pending > 0);
  });
}
