import { cancelTool, type JobStyle, listTool, RETRY_TERMS, retryTool, statusTool } from "@longhaul/mcp-core";
import { sessionId } from "../arguments.ts";
import { NAME } from "../batch.ts";
import { statusReply, statusSchema } from "../status-reply.ts";

const style: JobStyle = {
  id: { name: "session_id", schema: sessionId },
  casing: "snake",
  output: statusSchema,
  present: statusReply,
  // No image provider can look up work that was made elsewhere.
  lookup: { providers: [] },
};

export const getBatchStatus = statusTool(style, {
  name: "get_batch_status",
  title: "Get a batch's status",
  description:
    "Reports on one batch or single image: status, counts, cost, the reason for each failure, and the saved files. Use it with wait_seconds to wait for a whole batch; get_next_image gives images one by one. " +
    "It is free and uses up no image. On partial, retry_image_batch buys the failed ones again.",
});

export const listImageBatches = listTool(
  {
    name: "list_image_batches",
    title: "List image batches",
    description:
      "Lists this server's batches and single images, newest first, with state, counts and cost. " +
      "Use it to find a lost session_id (each item's id), or to see what already exists before buying; get_batch_status has one batch's details. " +
      "It is free.",
  },
  () => ({ server: NAME }),
);

export const cancelImageBatch = cancelTool(style, {
  name: "cancel_image_batch",
  title: "Cancel an image batch",
  description:
    "Stops a batch: images not yet sent are not bought. Use it when the first images show that the prompt is wrong; merely ceasing to call get_next_image stops nothing. " +
    "Images already sent are billed and saved, and unknown ones are abandoned. Gemini may finish an economy batch anyway.",
});

export const retryImageBatch = retryTool(style, {
  name: "retry_image_batch",
  title: "Retry a batch's images",
  description:
    "Buys the failed or cancelled images of an ended batch again, unchanged, into the same folder. " +
    `Use it after an outage, or once a key or balance is put right; to change a prompt, use start_image_batch. ${RETRY_TERMS}`,
});
