import { basename } from "node:path";
import { LonghaulError } from "@longhaul/contracts";
import { plural } from "@longhaul/formatters";
import type { Desk } from "@longhaul/job-engine";
import type { Prompts } from "@longhaul/sheets";
import { z } from "zod";
import { LONGEST_PROMPT, promptText } from "./arguments.ts";

const MOST_PROMPTS = 1_000;

export const PROMPT_LIST = {
  prompts: z
    .array(promptText)
    .min(1)
    .max(MOST_PROMPTS)
    .optional()
    .describe("Different prompts, one video each. Give this or input_file."),
  input_file: z
    .string()
    .optional()
    .describe("Instead of prompts: a CSV, TSV, xlsx, JSON, JSONL or text file. One video for each row."),
  prompt: promptText
    .optional()
    .describe("Template for input_file, with {{column}} placeholders. Default: its prompt column."),
  sheet: z.string().optional().describe("The xlsx sheet. Default: the first."),
  encoding: z.string().optional().describe("Of input_file, such as shift_jis. Default: detected."),
  limit: z
    .int()
    .min(1)
    .max(MOST_PROMPTS)
    .optional()
    .describe("Buy only this many from the top of the list, as a trial."),
};

export type PromptListArguments = z.output<z.ZodObject<typeof PROMPT_LIST>>;

export interface PromptList {
  /** What the group is known by. */
  label: string;
  prompts: string[];
  notices?: string[];
}

export async function readPromptList(args: PromptListArguments, desk: Desk): Promise<PromptList> {
  const { prompts, input_file: file, prompt: template, limit } = args;
  if (file && !prompts) return { label: basename(file), ...(await readRows(file, args, desk)) };
  if (prompts && !file && !template) {
    const chosen = prompts.slice(0, limit);
    return { label: `${plural(chosen.length, "video")}: ${chosen[0]}`, prompts: chosen };
  }
  throw new LonghaulError("Give either prompts, or input_file with prompt as its optional template");
}

async function readRows(
  file: string,
  { prompt: template, sheet, encoding, limit = MOST_PROMPTS + 1 }: PromptListArguments,
  desk: Desk,
): Promise<Prompts> {
  const { readPrompts } = await import("@longhaul/sheets");
  // The reader has a size limit for each format.
  const path = await desk.files.readable(file, Infinity);
  const rows = await readPrompts(path, { template, sheet, encoding, limit, longest: LONGEST_PROMPT });
  if (rows.prompts.length > MOST_PROMPTS) {
    throw new LonghaulError(`${path} has more than ${MOST_PROMPTS} rows, which is the most for one group`, {
      remedy: "Split it, or set limit",
    });
  }
  return rows;
}
