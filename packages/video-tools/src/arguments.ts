import { ARGUMENT, LONGEST_PROMPT, MOST_RESULTS, TABLE_ARGUMENTS } from "@longhaul/mcp-core";
import { z } from "zod";
import type { Product } from "./product.ts";

export const promptText = z.string().trim().min(1).max(LONGEST_PROMPT);

export const COMMON = {
  prompt: promptText.describe("Subject, action, setting, camera and light."),
  callback_url: z
    .string()
    .optional()
    .describe("The provider posts the outcome here. Not needed to get the file."),
};

export const PROMPT_LIST = {
  prompts: z
    .array(promptText)
    .min(1)
    .max(MOST_RESULTS)
    .optional()
    .describe("Different prompts, one video each. Give this or input_file."),
  prompt: promptText
    .optional()
    .describe("Template for input_file, with {{column}} placeholders. Default: its prompt column."),
  ...TABLE_ARGUMENTS,
};

export const MINOR_TERMS = { take: ARGUMENT.take, max_cost_usd: ARGUMENT.maxCostUsd };

export const BUYING_TERMS = {
  ...MINOR_TERMS,
  project: ARGUMENT.project,
  dry_run: ARGUMENT.dryRun,
  output_dir: ARGUMENT.outputDir,
  wait_seconds: ARGUMENT.waitSeconds,
};

export const MAIN_TERMS = {
  ...BUYING_TERMS,
  output_name: z.string().optional().describe("File name. Default: from the prompt."),
};

export type TermArguments = z.output<z.ZodObject<typeof MAIN_TERMS>> & { provider?: string };

export function providerArgument({ providers }: Product): z.ZodOptional<z.ZodType<string>> {
  const names = new Set(providers.map(({ service }) => service.name));
  return z
    .enum([...names])
    .optional()
    .describe("Default: the first that suits.");
}
