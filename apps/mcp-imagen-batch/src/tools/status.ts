import { notFoundReply } from "@longhaul/formatters";
import { ARGUMENT, defineTool, EFFECTS } from "@longhaul/mcp-core";
import { sessionId } from "../arguments.ts";
import { checkBatch } from "../batch.ts";
import { statusReply, statusSchema } from "../status-reply.ts";

export const getBatchStatus = defineTool({
  name: "get_batch_status",
  title: "Get a batch's status",
  description:
    "Reports on one batch or single image: status, counts, cost, the reason for each failure, and the saved files in the order asked, a page at a time. " +
    "Once it has ended, it adds the manifest and the contact sheet. Use it with wait_seconds to wait for a whole batch; get_next_image gives images one by one. " +
    "It is free, works after a restart, and uses up no image. Status partial means that only some came through; retry_image_batch sends the failed ones again.",
  input: { session_id: sessionId, wait_seconds: ARGUMENT.waitSeconds, cursor: ARGUMENT.cursor },
  output: statusSchema,
  annotations: EFFECTS.readsRemotely,
  async handler({ session_id: id, wait_seconds: waitSeconds, cursor }, context) {
    const batch = await checkBatch(id, context.desk, waitSeconds);
    return batch ? statusReply(batch, context, cursor) : notFoundReply(id);
  },
});
