import { excerpt, lines } from "@longhaul/formatters";
import type { Order } from "@longhaul/job-engine";
import { startJob, type ToolContext } from "@longhaul/mcp-core";
import { chooseProvider } from "@longhaul/providers/registry";
import type { VideoRequest } from "@longhaul/providers/video";
import type { TermArguments } from "./arguments.ts";
import type { Product } from "./product.ts";
import { type PromptListArguments, readPromptList } from "./prompt-list.ts";
import { type SubmissionReply, withTaskFields } from "./results.ts";

const SAMPLE_PROMPTS = 3;
const SAMPLE_CHARACTERS = 500;

export function generateOne(
  product: Product,
  draft: VideoRequest,
  args: TermArguments,
  context: ToolContext,
): Promise<SubmissionReply> {
  const provider = chooseProvider(product, args.provider, draft, context.desk);
  return buy({ provider, items: [{ draft, label: draft.prompt }] }, args, context);
}

/** One video for each prompt, all with the draft's settings, under one id and in one folder. */
export async function generateMany(
  product: Product,
  settings: VideoRequest,
  args: TermArguments & PromptListArguments,
  context: ToolContext,
): Promise<SubmissionReply> {
  const { label, prompts, notices } = await readPromptList(args, context.desk);
  const provider = chooseProvider(product, args.provider, settings, context.desk);
  const items = prompts.map((prompt) => ({ draft: { ...settings, prompt }, label: prompt }));
  const reply = await buy({ provider, items, notices, group: { label, ownFolder: true } }, args, context);
  if (!args.dry_run) return reply;

  const sample = prompts.slice(0, SAMPLE_PROMPTS).map((prompt) => excerpt(prompt, SAMPLE_CHARACTERS));
  return {
    text: lines(reply.text, `The first prompts: ${JSON.stringify(sample)}`),
    data: { ...reply.data, sample_prompts: sample },
  };
}

async function buy<Draft>(
  order: Order<Draft>,
  args: TermArguments,
  context: ToolContext,
): Promise<SubmissionReply> {
  const terms = {
    take: args.take,
    maxCostUsd: args.max_cost_usd,
    dryRun: args.dry_run,
    folder: args.output_dir,
    fileName: args.output_name,
  };
  const answer = await startJob({ ...order, ...terms }, context, { waitSeconds: args.wait_seconds });
  return withTaskFields(answer, "mcp_async_submission");
}
