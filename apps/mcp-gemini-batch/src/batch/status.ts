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
      "Gives a batch's state, row counts, age and cost and, once it has ended, its output file and first rows. Use it after any tool that starts a batch; batch_list finds a lost name. It is free. With autoPoll it waits up to 45 seconds, so call it again until isComplete; giving up a wait never stops the batch. Unanswered rows are counted by cause. A batches/… name made elsewhere is looked up; once waited on, it is followed like any other.",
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
    "Puts a batch's results in a folder, and gives the output file and first rows. Results are saved unasked, so batch_get_status is usually enough: use this for another folder, for deleted files, or for a batch made elsewhere. It is free and overwrites no file of the user's. An unfinished batch answers with its state, and is saved in that folder when it ends. Gemini keeps results for six weeks.",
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
      "Lists this server's batches and image jobs, newest first, with state, row counts, cost and files. Use it to find a batch from an earlier conversation: an item's id is its batchName, which batch_get_status takes for details. It reads only the local ledger, so it is free, needs no key and leaves out batches made elsewhere.",
  },
  () => ({ server: "mcp-gemini-batch" }),
);
