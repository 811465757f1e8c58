import { LonghaulError, type Snapshot } from "@longhaul/contracts";
import type { Reply } from "@longhaul/formatters";
import { ARGUMENT, defineTool, EFFECTS, requireLocal, startJob, type ToolContext } from "@longhaul/mcp-core";
import {
  chooseModel,
  DEFAULT_MODELS,
  embeddingTask,
  type Fields,
  geminiBatch,
  textTask,
} from "@longhaul/providers/gemini";
import type { SheetPlan } from "@longhaul/workflows/sheet";
import { z } from "zod";
import { modelArgument, optionalText } from "../arguments.ts";
import { reachableFile, uploadsOf } from "../files/uploads.ts";
import { config, dimensions, jsonObject, TERMS, taskType } from "./arguments.ts";
import { type BatchResult, batchReply, batchResultSchema } from "./reply.ts";
import { type Run, startSheet } from "./start.ts";

const SOURCE = {
  inputFileUri: optionalText(
    "URI of an uploaded JSONL file of such requests. Used where requests is absent.",
  ),
  reuse: ARGUMENT.reuse,
  displayName: optionalText("Name for the batch and its files."),
};

/** A plain string is shorthand for a request with that text. */
function requestList(shape: string, ofText: (text: string) => Fields): z.ZodOptional<z.ZodType<Fields[]>> {
  const request = z.preprocess((item) => (typeof item === "string" ? ofText(item) : item), jsonObject);
  return z.array(request).optional().describe(`Each is ${shape}, or that request alone.`);
}

export const batchCreate = defineTool({
  name: "batch_create",
  title: "Start a batch of ready-made requests",
  toolset: "batch",
  description:
    "Buys a half-price batch of ready-made Gemini requests, inline or in an uploaded JSONL file. For a spreadsheet use batch_process. Follow it with batch_get_status. The same call again buys nothing.",
  input: {
    requests: requestList('{"key", "request": {"contents": […]}}', (text) => ({
      contents: [{ parts: [{ text }] }],
    })),
    ...SOURCE,
    model: modelArgument(DEFAULT_MODELS.batch),
    config,
    ...TERMS,
  },
  output: batchResultSchema,
  annotations: EFFECTS.buys,
  async handler(args, context) {
    const task = await textTask(args, chooseModel(args.model, "text", context.desk.models).entry);
    return create(args, task, context);
  },
});

export const batchCreateEmbeddings = defineTool({
  name: "batch_create_embeddings",
  title: "Start a batch of ready-made embedding requests",
  toolset: "batch",
  description:
    "Buys a half-price batch of ready-made embedding requests, inline or in an uploaded JSONL file. For a spreadsheet or list use batch_process_embeddings. Follow it with batch_get_status. The same call again buys nothing.",
  input: {
    requests: requestList('{"key", "request": {"content": {"parts": […]}}}', (text) => ({
      content: { parts: [{ text }] },
    })),
    ...SOURCE,
    taskType,
    dimensions,
    model: modelArgument(DEFAULT_MODELS.embedding),
    ...TERMS,
  },
  output: batchResultSchema,
  annotations: EFFECTS.buys,
  async handler(args, context) {
    const task = embeddingTask(args, chooseModel(args.model, "embedding", context.desk.models).entry);
    const { text, data } = await create(args, task, context);
    return { text, data: { ...data, taskType: args.taskType } };
  },
});

type Creation = Run & { requests?: Fields[]; inputFileUri?: string };

/** Requests that we can read are treated as a JSONL sheet. */
async function create(
  args: Creation,
  task: SheetPlan["task"],
  context: ToolContext,
): Promise<Reply<BatchResult>> {
  const { requests, inputFileUri } = args;
  const { desk } = context;
  const asSheet = (input: Snapshot, typed = false): Promise<Reply<BatchResult>> =>
    startSheet(
      { input: { ...input, name: "batch.jsonl" }, task, holdsRequests: true },
      { ...args, typed },
      context,
    );

  if (requests?.length)
    return asSheet(
      await desk.files.inputs.keep(
        "requests",
        requests.map((each) => `${JSON.stringify(each)}\n`),
      ),
      true,
    );
  if (!inputFileUri)
    throw new LonghaulError("There is nothing to send", { remedy: "Pass requests or inputFileUri" });
  const fileName = await reachableFile(inputFileUri, desk);
  const { LIMITS } = await import("@longhaul/sheets");
  const copy = (await uploadsOf(desk).get(fileName))?.content;
  return copy && copy.bytes <= LIMITS.fileBytes.jsonl
    ? asSheet(copy)
    : createUnread(fileName, args, task, context);
}

/**
 * Gemini does not let uploads be downloaded, so one made elsewhere (or too large to rewrite) is sent as it
 * is: not checked, not priced, and with no answers joined to its rows.
 */
async function createUnread(
  fileName: string,
  args: Creation,
  task: SheetPlan["task"],
  context: ToolContext,
): Promise<Reply<BatchResult>> {
  const { model, displayName = "batch", take, maxCostUsd, dryRun, outputLocation: folder } = args;
  const unread = `${fileName} is too large to rewrite or was not uploaded here, so`;
  requireLocal(context.desk, `${fileName} is too large to be checked for other people's files`, "Split it");
  if (task.kind === "text" && Object.keys(task.settings).length > 0) {
    throw new LonghaulError(`${unread} config cannot be written into its requests`, {
      remedy: "Leave config out, or pass the local file to batch_process",
    });
  }
  const draft = { model, kind: task.kind, input: { name: displayName, fileName } };
  const notices = [
    `${unread} it is sent as it is, with only the settings and task type that its own lines give.`,
  ];
  const order = {
    provider: geminiBatch,
    items: [{ draft, label: displayName }],
    notices,
    take,
    maxCostUsd,
    dryRun,
    folder,
  };
  return batchReply(await startJob(order, context));
}
