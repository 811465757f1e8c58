import { LonghaulError, type UserFiles } from "@longhaul/contracts";
import type { Prompts } from "@longhaul/sheets";
import { z } from "zod";
import { LONGEST_PROMPT, MOST_IMAGES, prompt } from "./arguments.ts";

const USUAL_COUNT = 4;

export const PROMPT_SOURCES = {
  prompt: prompt
    .optional()
    .describe("One prompt, drawn count times, or the template for input_file: A {{colour}} {{item}}."),
  prompts: z.array(prompt).max(MOST_IMAGES).optional().describe("Different prompts, one image each."),
  input_file: z
    .string()
    .optional()
    .describe("CSV, TSV, xlsx, JSON, JSONL or text, one image a row. Without prompt, its prompt column."),
  sheet: z.string().optional().describe("The xlsx sheet. Default: the first."),
  encoding: z.string().optional().describe("Of input_file, such as shift_jis. Default: detected."),
  count: z
    .int()
    .min(1)
    .max(MOST_IMAGES)
    .optional()
    .describe(`Images of each prompt. Default: ${USUAL_COUNT} for prompt alone, otherwise 1.`),
};

type Sources = z.output<z.ZodObject<typeof PROMPT_SOURCES>>;

/** One prompt for each image, in order. */
export async function promptsOf(sources: Sources, files: UserFiles): Promise<Prompts> {
  const { prompt, input_file: file, count = prompt && !file ? USUAL_COUNT : 1 } = sources;
  const { prompts, notices } = await distinctPrompts(sources, files);
  if (prompts.length * count > MOST_IMAGES) {
    throw new LonghaulError(`That is more than the ${MOST_IMAGES} images that one batch can have`, {
      remedy: "Split it into several batches",
    });
  }
  return { prompts: prompts.flatMap((each) => Array<string>(count).fill(each)), notices };
}

async function distinctPrompts(
  { prompt, prompts = [], input_file: file, sheet, encoding }: Sources,
  files: UserFiles,
): Promise<Prompts> {
  if ([prompt || file, prompts.length].filter(Boolean).length !== 1) {
    throw new LonghaulError("A batch needs exactly one of prompt, prompts and input_file", {
      remedy: file ? "With input_file, prompt may be given as its template" : undefined,
    });
  }
  if (!file) return { prompts: prompt ? [prompt] : prompts, notices: [] };

  const { readPrompts } = await import("@longhaul/sheets");
  // Each format has a limit of its own, which the reader applies.
  const path = await files.readable(file, Infinity);
  return readPrompts(path, {
    template: prompt,
    sheet,
    encoding,
    limit: MOST_IMAGES + 1,
    longest: LONGEST_PROMPT,
  });
}
