import { explain, LonghaulError } from "@longhaul/contracts";
import { excerpt, jobResultSchema, lines } from "@longhaul/formatters";
import { ARGUMENT, defineTool, EFFECTS, LONGEST_WAIT_SECONDS, startJob } from "@longhaul/mcp-core";
import { z } from "zod";
import { modelId, providerArgument } from "./arguments.ts";

const ANSWER_CHARACTERS = 8_000;

export const submitJob = defineTool({
  name: "submit_job",
  title: "Run any model",
  toolset: "models",
  description:
    "Run one image, video, speech or text model, or any model on fal or Replicate, billed to the user's account, and save its output. Use find_models to choose one and describe_model for its inputs, then follow the id with check_jobs. The same call again is the same job.",
  input: {
    provider: providerArgument,
    model: modelId.describe("Such as MiniMax-H3 or fal-ai/flux/dev. On Replicate it may end in :version."),
    input: z
      .record(z.string(), z.unknown())
      .describe(
        "Image: prompt, reference_images, aspect_ratio, size, quality. Video: prompt, first_frame, last_frame, reference_images, duration, resolution, aspect_ratio, audio, seed. Text: prompt, system, schema, attach, max_output_tokens. Speech: text, voice. Files are paths or URLs. fal and Replicate take their own inputs: outside a file field, such as image_url, write file:///path. Prompts are never read as paths.",
      ),
    skipCheck: z.boolean().optional().describe("Send input that fal's or Replicate's schema refuses."),
    outputDir: ARGUMENT.outputDir,
    fileName: z
      .string()
      .min(1)
      .max(255)
      .optional()
      .describe("Name for the saved files. Default: from the prompt."),
    waitSeconds: ARGUMENT.waitSeconds.describe("How long to wait. Default 0; for text, 45."),
    project: ARGUMENT.project,
    take: ARGUMENT.take,
    maxCostUsd: ARGUMENT.maxCostUsd,
    dryRun: ARGUMENT.dryRun,
  },
  output: jobResultSchema.extend({ answer: z.string().optional(), answer_is_cut: z.boolean().optional() }),
  annotations: EFFECTS.buys,
  async handler(
    { provider: named, model, input, skipCheck, outputDir: folder, waitSeconds, ...terms },
    context,
  ) {
    const { desk } = context;
    const { openModel } = await import("@longhaul/providers/models");
    const opened = await openModel({ provider: named, model, skipCheck }, desk);
    const { provider, draft, notices } = await opened.draft(input, desk.files);
    const isText = opened.kind === "text";
    const words = opened.kind === "speech" ? input.text : input.prompt;
    const item = {
      draft: isText ? Object.assign({ asFile: true }, draft) : draft,
      label: typeof words === "string" && words.trim() ? words : model,
    };

    const order = { provider, items: [item], notices, folder, ...terms };
    const wait = { waitSeconds: waitSeconds ?? (isText ? LONGEST_WAIT_SECONDS : 0) };
    const { text, data, report } = await startJob(order, context, wait).catch((error: unknown) => {
      throw withAdvice(error, opened.advice);
    });
    const whole = isText ? report?.job.facts?.answer : undefined;
    if (typeof whole !== "string") return { text, data };

    const answer = excerpt(whole, ANSWER_CHARACTERS);
    const isCut = answer !== whole;
    return {
      text: lines(
        text,
        isCut ? "The start of the answer, which is whole in the file:" : "The answer:",
        answer,
      ),
      data: { ...data, answer, answer_is_cut: isCut || undefined },
    };
  },
});

/** Adds the advice to the provider's own refusal, which is the only error that has a job and has spent nothing. */
function withAdvice(error: unknown, remedy: string | undefined): unknown {
  if (!remedy || !(error instanceof LonghaulError) || !error.jobId || error.spent !== "no") return error;
  return new LonghaulError(explain(error), { remedy, jobId: error.jobId });
}
