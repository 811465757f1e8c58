import { basename } from "node:path";
import { LonghaulError, type Terms } from "@longhaul/contracts";
import { excerpt, lines, plural } from "@longhaul/formatters";
import {
  answerSubmission,
  type ListArguments,
  type ListStyle,
  readList,
  snakeCaseTerms,
  startJob,
  type ToolContext,
} from "@longhaul/mcp-core";
import { chooseProvider } from "@longhaul/providers/registry";
import type { VideoRequest } from "@longhaul/providers/video";
import { listWorkflow, orderMedia } from "@longhaul/workflows/media";
import type { z } from "zod";
import type { TermArguments } from "./arguments.ts";
import type { Product } from "./product.ts";
import { type SubmissionReply, withTaskFields } from "./results.ts";

const SAMPLE_PROMPTS = 3;
const SAMPLE_CHARACTERS = 500;

export async function generateOne(
  product: Product,
  draft: VideoRequest,
  args: TermArguments,
  context: ToolContext,
): Promise<SubmissionReply> {
  const provider = chooseProvider(product, args.provider, draft, context.desk);
  const order = { provider, items: [{ draft, label: draft.prompt }], ...termsOf(args) };
  return withTaskFields(
    await startJob(order, context, { waitSeconds: args.wait_seconds }),
    "mcp_async_submission",
  );
}

export interface VideoList<Shape extends z.ZodRawShape> extends Pick<ListStyle<Shape>, "settings" | "paths"> {
  readDraft(
    args: z.output<z.ZodObject<Shape>> & { prompt: string },
    context: ToolContext,
  ): Promise<VideoRequest>;
}

/** One video for each row, under one id and in one folder. */
export async function generateMany<Shape extends z.ZodRawShape>(
  product: Product,
  { readDraft, ...style }: VideoList<Shape>,
  args: TermArguments & ListArguments & z.output<z.ZodObject<Shape>>,
  context: ToolContext,
): Promise<SubmissionReply> {
  const { prompts, input_file: file } = args;
  if (file ? prompts : !prompts || args.prompt)
    throw new LonghaulError("Give either prompts, or input_file with prompt as its optional template");
  const read: ListStyle<Shape>["read"] = async (row) => {
    const draft = await readDraft(row, context);
    const named = "provider" in row && typeof row.provider === "string" ? row.provider : undefined;
    return { draft, provider: chooseProvider(product, named, draft, context.desk) };
  };
  const list = await readList(args, { ...style, read }, context);
  const labels = list.rows.map(({ label }) => label);
  const label = file ? basename(file) : `${plural(labels.length, "video")}: ${labels[0]}`;

  const order = { ...list, ...termsOf(args), label, workflow: listWorkflow, ownFolder: true };
  const answer = await answerSubmission(await orderMedia(order, context.desk), order, context, {
    waitSeconds: args.wait_seconds,
  });
  const reply = withTaskFields(answer, "mcp_async_submission");
  if (!args.dry_run) return reply;

  const sample = labels.slice(0, SAMPLE_PROMPTS).map((prompt) => excerpt(prompt, SAMPLE_CHARACTERS));
  return {
    text: lines(reply.text, `The first prompts: ${JSON.stringify(sample)}`),
    data: { ...reply.data, sample_prompts: sample },
  };
}

function termsOf(args: TermArguments): Terms {
  return { ...snakeCaseTerms(args), fileName: args.output_name };
}
