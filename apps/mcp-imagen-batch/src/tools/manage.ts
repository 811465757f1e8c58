import { jobsResultSchema, notFoundReply } from "@longhaul/formatters";
import { ARGUMENT, defineTool, EFFECTS, listJobs } from "@longhaul/mcp-core";
import { sessionId } from "../arguments.ts";
import { batchOf, findBatch, NAME } from "../batch.ts";
import { statusReply, statusSchema } from "../status-reply.ts";

export const listImageBatches = defineTool({
  name: "list_image_batches",
  title: "List image batches",
  description:
    "Lists this server's batches and single images, newest first, with state, counts and cost, including those from earlier runs. " +
    "Use it to find a lost session_id (each item's id), or to see what already exists before buying; get_batch_status has one batch's details. " +
    "It is free, and reads only the local ledger. Long lists come in pages.",
  input: { state: ARGUMENT.state, text: ARGUMENT.text, limit: ARGUMENT.limit, cursor: ARGUMENT.cursor },
  output: jobsResultSchema,
  annotations: EFFECTS.readsLocally,
  handler: ({ state, ...filter }, context) =>
    listJobs({ ...filter, server: NAME, states: state && [state] }, context),
});

export const cancelImageBatch = defineTool({
  name: "cancel_image_batch",
  title: "Cancel an image batch",
  description:
    "Stops a batch for good: images not yet sent are never bought. Use it when the first images show that the prompt is wrong; merely ceasing to call get_next_image stops nothing. " +
    "Images already sent are billed and saved, no file is deleted, and unknown ones are abandoned. Gemini is asked to stop an economy batch, but may finish it. " +
    "Returns what get_batch_status does. Cancelled images cannot be retried; start a new batch for them.",
  input: { session_id: sessionId },
  output: statusSchema,
  annotations: EFFECTS.destroys,
  async handler({ session_id: id }, context) {
    const { desk } = context;
    const batch = await findBatch(id, desk);
    if (!batch) return notFoundReply(id);
    await desk.cancel(batch.report.job);
    return statusReply(batchOf(await desk.get(batch.id)), context);
  },
});
