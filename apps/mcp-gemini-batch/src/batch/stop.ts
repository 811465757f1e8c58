import { isSettled, LonghaulError } from "@longhaul/contracts";
import { lines } from "@longhaul/formatters";
import { cancelJob, cancelTool, defineTool, EFFECTS } from "@longhaul/mcp-core";
import { deleteBatch, gemini, unlessMissing } from "@longhaul/providers/gemini";
import type { SheetFacts } from "@longhaul/workflows/sheet";
import { z } from "zod";
import { batchName } from "./arguments.ts";
import { batchReply, batchResultSchema } from "./reply.ts";
import { style, wholeBatchId } from "./style.ts";

export const batchCancel = cancelTool(style, {
  name: "batch_cancel",
  title: "Cancel a batch",
  toolset: "batch",
  description:
    "Stops a batch: parts not yet sent are dropped, and Gemini is asked to stop the rest. Rows that it still processes may be billed, and are saved. batch_delete also removes the batch from Gemini.",
});

export const batchDelete = defineTool({
  name: "batch_delete",
  title: "Delete a batch from Gemini",
  toolset: "batch",
  description:
    "Deletes a batch and its results from Gemini for good. An unfinished one is cancelled and saved first, and files on disk stay. To only stop a batch use batch_cancel. It is free.",
  input: { batchName },
  output: batchResultSchema.extend({
    deletedJob: z.record(z.string(), z.unknown()).optional(),
    warning: z.string().optional(),
  }),
  annotations: EFFECTS.destroys,
  async handler({ batchName }, context) {
    const call = context.desk.connect(gemini);
    const answer = await cancelJob(await wholeBatchId(batchName, context.desk), {}, context);
    const { text, data } = batchReply(answer);
    if (!answer.report) return { text, data };
    const { job } = answer.report;
    if (!isSettled(job)) {
      throw new LonghaulError(
        "The batch was asked to stop, and is not deleted while it may still yield results",
        {
          remedy: "Wait for it with batch_get_status, then call batch_delete again",
          spent: "maybe",
          jobId: job.id,
        },
      );
    }

    const { batches = job.handle ? [job.handle.id] : [] }: Partial<SheetFacts> = job.facts;
    await Promise.all(batches.map((name) => deleteBatch(name, call).catch(unlessMissing)));
    const warning = "Deleted from Gemini. The saved files stay, and can no longer be fetched again.";
    const deletedJob = { name: job.id, displayName: data.displayName, state: data.state, stats: data.stats };
    return { text: lines(warning, text), data: { ...data, deletedJob, warning } };
  },
});
