import { endsWait, type Job, LonghaulError } from "@longhaul/contracts";
import { imageBatchFinisher } from "@longhaul/finishers/images";
import type { Desk } from "@longhaul/job-engine";
import { ARGUMENT, defineTool, EFFECTS, LONGEST_WAIT_SECONDS, startJob } from "@longhaul/mcp-core";
import { economyImages } from "@longhaul/providers/images";
import { z } from "zod";
import { LOOK, type Look, preview, SPENDING, termsOf } from "../arguments.ts";
import { batchOf } from "../batch.ts";
import { handOver } from "../handover.ts";
import { handoverReply, handoverSchema } from "../handover-reply.ts";
import { inEconomy, oneByOne } from "../orders.ts";
import { PROMPT_SOURCES, promptsOf } from "../prompts.ts";
import { chooseSettings } from "../settings.ts";

export const startImageBatch = defineTool({
  name: "start_image_batch",
  title: "Start an image batch",
  description:
    "Starts up to 1,000 images, from one prompt, a list or a sheet, in a folder of their own with a manifest and a contact sheet. For one image, use generate_image. " +
    "Returns session_id and first_image_path once the first is saved (45 seconds at most); the rest continue in the background and survive restarts. " +
    "Follow with get_next_image for each, or get_batch_status for all. Every image costs money: dry_run gives the price, and the same call again is the same batch. " +
    "A blocked prompt fails only its own image; a bad key, an empty balance or a dead model stops the batch.",
  input: {
    ...PROMPT_SOURCES,
    ...LOOK,
    economy: z
      .boolean()
      .optional()
      .describe("Use Gemini's Batch API: half price, but up to 24 hours and no early first image."),
    preview,
    output_dir: ARGUMENT.outputDir,
    wait_seconds: ARGUMENT.waitSeconds.describe("Wait up to this long for all, not just the first."),
    ...SPENDING,
  },
  output: handoverSchema.extend({ first_image_path: z.string().optional() }),
  annotations: EFFECTS.buys,
  async handler(args, context) {
    const { desk } = context;
    const { prompts, notices } = await promptsOf(args, desk.files);
    const { provider, settings } = await chooseSettings(args.economy ? onGemini(args) : args, desk);
    const wanted = { settings, images: prompts.map((prompt, index) => ({ number: index + 1, prompt })) };
    const order = {
      ...(args.economy ? inEconomy(wanted, prompts.length) : oneByOne(provider, wanted)),
      group: { label: args.prompt ?? prompts[0] ?? "", finisher: imageBatchFinisher, ownFolder: true },
      notices,
      ...termsOf(args),
    };
    const wait = args.economy ? undefined : (job: Job) => awaitFirstImage(job, desk);
    const { text, data, report } = await startJob(order, context, { wait, waitSeconds: args.wait_seconds });
    if (!report || args.dry_run) return { text, data };

    const extras = {
      repeated: data.repeated,
      next_take: data.next_take,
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

/** Once nothing is pending the end is moments away, and worth having: it may be a refusal, or a repeat's copies. */
function awaitFirstImage({ id }: Job, desk: Desk): Promise<boolean> {
  return desk.watch(LONGEST_WAIT_SECONDS, async () => {
    const { report, counts } = batchOf(await desk.get(id));
    return endsWait(report.job) || (counts.succeeded > 0 && counts.pending > 0);
  });
}
