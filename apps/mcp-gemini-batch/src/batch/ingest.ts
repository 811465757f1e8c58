import { createReadStream } from "node:fs";
import { parse } from "node:path";
import { lines, plural, type Reply } from "@longhaul/formatters";
import { type Annotations, defineTool, type ToolContext } from "@longhaul/mcp-core";
import { embeddingTask, textTask } from "@longhaul/providers/gemini";
import { SECONDS_IN_A_CALL, type SheetPlan, splitSheet } from "@longhaul/workflows/sheet";
import { sumBy } from "es-toolkit";
import { z } from "zod";
import { optionalText } from "../arguments.ts";
import { INPUT, prompt, taskType, textField } from "./arguments.ts";
import { type FileArguments, planFile } from "./plan.ts";

const WRITES_A_FILE: Annotations = {
  readOnlyHint: false,
  destructiveHint: false,
  idempotentHint: false,
  openWorldHint: true,
};

const outputFile = optionalText("Path of the JSONL. Default: in the output folder.");

const output = z.object({
  message: z.string(),
  sourceFile: z.string(),
  outputFile: z.string(),
  link: z.string().optional(),
  format: z.string(),
  requestCount: z.number(),
  validationPassed: z.boolean(),
  errors: z.array(z.string()),
  notices: z.array(z.string()),
  next: z.string(),
});

export const batchIngestContent = defineTool({
  name: "batch_ingest_content",
  title: "Convert a file to batch requests",
  toolset: "batch",
  description:
    "Converts a spreadsheet or list to Gemini's batch JSONL, in a new file. Use it to edit the requests before upload_file and batch_create; batch_process does all of it in one call. It is free.",
  input: {
    ...INPUT,
    prompt,
    outputFile,
    generateScripts: z
      .boolean()
      .optional()
      .describe("No effect: the file is converted here, so no script is written."),
  },
  output,
  annotations: WRITES_A_FILE,
  handler: async (args, context) => ingest(args, await textTask({}), context),
});

export const batchIngestEmbeddings = defineTool({
  name: "batch_ingest_embeddings",
  title: "Convert a file to embedding requests",
  toolset: "batch",
  description:
    "Converts a spreadsheet or list to Gemini's embedding JSONL, in a new file. Use it to edit the requests before upload_file and batch_create_embeddings; batch_process_embeddings does all of it in one call. It is free.",
  input: { ...INPUT, textField, taskType, outputFile },
  output,
  annotations: WRITES_A_FILE,
  handler: (args, context) => ingest(args, embeddingTask(args), context),
});

const BY_KIND = {
  text: { suffix: "requests", tool: "batch_create" },
  embedding: { suffix: "embeddings", tool: "batch_create_embeddings" },
};

async function ingest(
  args: FileArguments & { outputFile?: string },
  task: SheetPlan["task"],
  { desk, signal }: ToolContext,
): Promise<Reply<z.input<typeof output>>> {
  const { inputs } = desk.files;
  const plan = await planFile(args, task, desk);
  const {
    shards,
    format,
    reading,
    notices: errors,
  } = await splitSheet(plan, {
    inputs,
    signal,
    seconds: SECONDS_IN_A_CALL,
  });
  async function* requests(): AsyncGenerator<Uint8Array> {
    for (const shard of shards) yield* createReadStream(await inputs.localPath(shard.requests), { signal });
  }
  const { suffix, tool } = BY_KIND[task.kind];
  const outputFile = await desk.files.save(
    args.outputFile || `./${parse(plan.input.name).name}.${suffix}.jsonl`,
    requests(),
  );

  const link = await desk.files.linkTo(outputFile);
  const requestCount = sumBy(shards, ({ rows }) => rows);
  const message = `Wrote ${plural(requestCount, "request")} to ${outputFile}`;
  const next = `Call upload_file with that path, then ${tool} with the URI.`;
  return {
    text: lines(message, link, reading, errors, next),
    data: {
      message,
      sourceFile: args.inputFile,
      outputFile,
      link,
      format,
      requestCount,
      validationPassed: errors.length === 0,
      errors,
      notices: reading,
      next,
    },
  };
}
