import type { Reply } from "@longhaul/formatters";
import { defineTool, EFFECTS } from "@longhaul/mcp-core";
import {
  chooseModel,
  DEFAULT_MODELS,
  DEFAULT_TASK,
  embeddingTask,
  textTask,
} from "@longhaul/providers/gemini";
import { z } from "zod";
import { modelArgument, optionalText } from "../arguments.ts";
import { dimensions, FILES, INPUT, QUESTION, RUN, taskType, textField } from "./arguments.ts";
import { planFile, planWithFiles } from "./plan.ts";
import { type BatchResult, batchResultSchema } from "./reply.ts";
import { startSheet } from "./start.ts";

const output = batchResultSchema.extend({ summary: z.record(z.string(), z.unknown()).optional() });

export const batchProcess = defineTool({
  name: "batch_process",
  title: "Answer every row of a file",
  toolset: "batch",
  description:
    "Runs a prompt over every row of a spreadsheet or list, or every PDF, image or audio file of a folder, and saves a copy with the answers and an error column added. Start here for any bulk task; use batch_process_embeddings for vectors. It buys a Gemini batch at half price, which takes up to 24 hours: follow it with batch_get_status. The same call again buys nothing, nor do rows answered before.",
  input: { ...INPUT, ...FILES, ...QUESTION, model: modelArgument(DEFAULT_MODELS.batch), ...RUN },
  output,
  annotations: EFFECTS.buys,
  async handler(args, context) {
    const task = await textTask(args, chooseModel(args.model, "text", context.desk.models).entry);
    const { plan, ...told } = await planWithFiles(args, task, context.desk);
    return summarised(await startSheet(plan, { ...args, ...told }, context), args.inputFile);
  },
});

export const batchProcessEmbeddings = defineTool({
  name: "batch_process_embeddings",
  title: "Embed every row of a file",
  toolset: "batch",
  description:
    "Embeds every row of a spreadsheet or list, and saves JSONL of each row with its embedding and an error field. Use batch_process for answers in words. It buys a Gemini batch at half price: follow it with batch_get_status. The same call again buys nothing, nor do rows embedded before.",
  input: {
    ...INPUT,
    textField,
    prompt: optionalText("Template of the text, with {{column}} placeholders, in place of textField."),
    taskType: taskType.optional().describe(`${taskType.description} Default ${DEFAULT_TASK}.`),
    dimensions,
    model: modelArgument(DEFAULT_MODELS.embedding),
    ...RUN,
  },
  output,
  annotations: EFFECTS.buys,
  async handler(args, context) {
    const task = embeddingTask(args, chooseModel(args.model, "embedding", context.desk.models).entry);
    const { text, data } = await startSheet(await planFile(args, task, context.desk), args, context);
    return summarised({ text, data: { ...data, taskType: args.taskType } }, args.inputFile);
  },
});

function summarised({ text, data }: Reply<BatchResult>, inputFile: string): Reply<z.input<typeof output>> {
  const { model, stats, taskType, embeddingDimensions, outputFile: resultsFile } = data;
  const summary = stats && {
    inputFile,
    model,
    taskType,
    totalRequests: stats.totalRequestCount,
    successfulRequests: stats.successfulRequestCount,
    failedRequests: stats.failedRequestCount,
    embeddingDimensions,
    resultsFile,
  };
  return { text, data: { ...data, summary } };
}
