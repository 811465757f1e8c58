import { LonghaulError, type UserFiles } from "@longhaul/job-engine";
import { z } from "zod";
import { LONGEST_PROMPT, MOST_IMAGES, prompt } from "./arguments.ts";

const USUAL_COUNT = 4;

export const PROMPT_SOURCES = {
  prompt: prompt.optional().describe("One prompt, drawn count times. Give this, prompts or input_file."),
  prompts: z.array(prompt).max(MOST_IMAGES).optional().describe("Different prompts, one image each."),
  input_file: z.string().optional().describe("A CSV, TSV, xlsx, JSON, JSONL or text file, one image a row."),
  template: z
    .string()
    .max(LONGEST_PROMPT)
    .optional()
    .describe('Makes each row\'s prompt, as in "A {{colour}} {{item}}". Default: the prompt column.'),
  count: z
    .int()
    .min(1)
    .max(MOST_IMAGES)
    .optional()
    .describe(`Images of each prompt. Default: ${USUAL_COUNT} for prompt, otherwise 1.`),
};

type Sources = z.output<z.ZodObject<typeof PROMPT_SOURCES>>;

/** One prompt for each image, in order. */
export async function promptsOf(sources: Sources, files: UserFiles): Promise<string[]> {
  const { prompt, prompts = [], input_file: file, template, count = prompt ? USUAL_COUNT : 1 } = sources;
  if ([prompt, prompts.length, file].filter(Boolean).length !== 1) {
    throw new LonghaulError("A batch needs exactly one of prompt, prompts and input_file", {
      remedy: file ? "To word each row's prompt, use template" : undefined,
    });
  }
  if (template && !file) throw new LonghaulError("A template needs an input_file to fill it");

  const distinct = file ? await readRows(file, template, files) : prompt ? [prompt] : prompts;
  if (distinct.length * count > MOST_IMAGES) {
    throw new LonghaulError(`That is more than the ${MOST_IMAGES} images that one batch can have`, {
      remedy: "Split it into several batches",
    });
  }
  return distinct.flatMap((each) => Array<string>(count).fill(each));
}

async function readRows(file: string, template: string | undefined, files: UserFiles): Promise<string[]> {
  const { readPrompts } = await import("@longhaul/sheets");
  // Each format has a limit of its own, which the reader applies.
  const path = await files.readable(file, Infinity);
  const prompts = await readPrompts(path, { template: template || undefined, limit: MOST_IMAGES + 1 });
  if (prompts.length === 0) throw new LonghaulError(`${path} has no rows`);
  const long = prompts.findIndex(({ length }) => length > LONGEST_PROMPT);
  if (long >= 0)
    throw new LonghaulError(`Prompt ${long + 1} of ${path} has over ${LONGEST_PROMPT} characters`);
  return prompts;
}
