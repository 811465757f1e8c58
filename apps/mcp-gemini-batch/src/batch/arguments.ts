import { ARGUMENT } from "@longhaul/mcp-core";
import { TASK_TYPES } from "@longhaul/providers/gemini";
import { z } from "zod";
import { optionalText, PURCHASE } from "../arguments.ts";

export const jsonObject = z.record(z.string(), z.unknown());

export const batchName = z.string().min(1).describe("From an earlier reply, or Gemini's batches/… name.");
export const taskType = z
  .enum(TASK_TYPES)
  .describe("What the vectors are for; batch_query_task_type advises.");
export const dimensions = z
  .int()
  .min(128)
  .max(3072)
  .optional()
  .describe("Length of each vector. Default 3072.");
export const textField = optionalText(
  "Column to embed. Default: the one named text or content, or else the whole row.",
);
export const prompt = optionalText(
  'Template for each row, such as "Rate this: {{review}}". Default: the only column, the prompt column, or the whole row.',
);
export const config = jsonObject
  .optional()
  .describe("Settings for every request, such as temperature, maxOutputTokens or thinkingLevel.");
export const pollIntervalSeconds = z.number().optional().describe("No effect: the server polls by itself.");

/** How a file is read. */
export const INPUT = {
  inputFile: z
    .string()
    .min(1)
    .describe("Path or URL of a .csv, .tsv, .xlsx, .xlsm, .json, .jsonl, .txt or .md file."),
  sheet: optionalText("Worksheet name or position. Default: the first with the prompt's columns."),
  encoding: optionalText("Such as shift_jis. Default: detected."),
  headerRow: ARGUMENT.headerRow,
  includeHidden: ARGUMENT.includeHidden,
};

/** What a tool that can send files takes in place of, and beside, `INPUT`. */
export const FILES = {
  inputFile: INPUT.inputFile.describe(
    `${INPUT.inputFile.description} Or a folder or glob, for a row a file, with the columns file and name.`,
  ),
  attach: z
    .array(z.string())
    .optional()
    .describe("Columns whose cells name a PDF, image or audio file to send. Default for a folder: file."),
};

/** What is asked of each row. */
export const QUESTION = {
  prompt,
  systemInstruction: optionalText("Standing instruction, the same for every row."),
  responseSchema: jsonObject
    .optional()
    .describe("JSON Schema of one answer. Each top-level field becomes a column."),
  config,
};

/** What every tool that starts a batch takes. */
export const TERMS = { outputLocation: ARGUMENT.outputDir, dryRun: ARGUMENT.dryRun, ...PURCHASE };

/** What the two tools that take a file from start to end add. */
export const RUN = {
  mode: z
    .enum(["batch", "now"])
    .optional()
    .describe(
      "now makes direct calls at twice the price, and waits for them. Default batch. Each reuses the other's answers.",
    ),
  limit: z
    .int()
    .min(1)
    .optional()
    .describe("Only this many rows from the top, as a trial. A later full run reuses them."),
  sample: z
    .int()
    .min(1)
    .optional()
    .describe("Only this many rows, drawn at random with a fixed seed, as a trial."),
  answerColumn: optionalText(
    "Name of the added column. With several schema fields, the start of their names.",
  ),
  outputFile: optionalText("Its extension may name another format. Nothing is overwritten."),
  reuse: ARGUMENT.reuse,
  dedupe: z.boolean().optional().describe("Buy equal rows once, and give each the same answer."),
  waitSeconds: ARGUMENT.waitSeconds,
  pollIntervalSeconds,
  project: ARGUMENT.project,
  ...TERMS,
};
