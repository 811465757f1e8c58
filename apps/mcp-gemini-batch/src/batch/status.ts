import { isSettled } from "@longhaul/contracts";
import {
  answerWith,
  checkJob,
  defineTool,
  EFFECTS,
  LONGEST_WAIT_SECONDS,
  listTool,
  statusTool,
} from "@longhaul/mcp-core";
import { z } from "zod";
import { optionalText } from "../arguments.ts";
import { batchName, pollIntervalSeconds } from "./arguments.ts";
import { batchReply, batchResultSchema } from "./reply.ts";
import { purchasesIn } from "./state.ts";
import { style, wholeBatchId } from "./style.ts";

export const batchGetStatus = statusTool(
  style,
  {
    name: "batch_get_status",
    title: "Check or wait for a batch",
    toolset: "batch",
    description:
      "Gives a batch's state, row counts, age and cost and, once it has ended, its output file and first rows. It is free. Call it with autoPoll until isComplete; giving up a wait never stops the batch. batch_list finds a lost name.",
  },
  {
    input: {
      autoPoll: z.boolean().optional().describe("Wait for the batch to end, for up to 45 seconds."),
      maxWaitMs: z
        .number()
        .min(0)
        .optional()
        .describe("Shortens the wait of autoPoll; it cannot lengthen it."),
      pollIntervalSeconds,
    },
    waitSeconds: ({ autoPoll, maxWaitMs = Infinity }) =>
      autoPoll ? Math.min(LONGEST_WAIT_SECONDS, maxWaitMs / 1_000) : 0,
  },
);

export const batchDownloadResults = defineTool({
  name: "batch_download_results",
  title: "Save a batch's results",
  toolset: "batch",
  description:
    "Puts a batch's results in a folder, now or when it ends. Results are saved unasked, so use this only for another folder, deleted files or a batch made elsewhere. It is free and overwrites nothing.",
  input: {
    batchName,
    outputLocation: optionalText("Folder for the results. Default: where they were last asked for."),
  },
  output: batchResultSchema,
  annotations: { ...EFFECTS.readsRemotely, readOnlyHint: false },
  async handler({ batchName, outputLocation }, context) {
    const { desk } = context;
    const found = await checkJob(await wholeBatchId(batchName, desk), { adopt: true }, context);
    if (!found.report) return batchReply(found);
    const { job } = found.report;
    const last = job.destinations.at(-1);
    await desk.redirect(job, { folder: outputLocation || last?.folder, fileName: last?.name });
    const isGenerated = purchasesIn(found.report).every(
      (each) => isSettled(each) || each.result !== undefined,
    );
    if (isGenerated) await desk.awaitSettled(job, LONGEST_WAIT_SECONDS);
    return batchReply(answerWith(await desk.get(job.id), context));
  },
});

export const batchList = listTool(
  {
    name: "batch_list",
    title: "List batches",
    toolset: "batch",
    description:
      "Lists this server's batches and image jobs, newest first, with state, row counts, cost and files. An item's id is its batchName for batch_get_status. It is free, and leaves out batches made elsewhere.",
  },
  () => ({ server: "mcp-gemini-batch" }),
);
