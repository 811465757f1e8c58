import { notFoundReply } from "@longhaul/formatters";
import { ARGUMENT, defineTool, EFFECTS, LONGEST_WAIT_SECONDS } from "@longhaul/mcp-core";
import { z } from "zod";
import { preview, sessionId } from "../arguments.ts";
import { findBatch } from "../batch.ts";
import { handOver } from "../handover.ts";
import { handoverReply, handoverSchema } from "../handover-reply.ts";

export const getNextImage = defineTool({
  name: "get_next_image",
  title: "Get a batch's next image",
  description:
    "Hands over the next saved image of a batch, each once, in the order they finish, and waits for one if none is ready. " +
    "Use it to work on images as they arrive; get_batch_status lists them all and explains failures, which this skips. It is free. " +
    "No file_path while has_more is true means that the wait ran out: call again.",
  input: {
    session_id: sessionId,
    timeout: z
      .number()
      .min(0)
      .optional()
      .describe("Seconds to wait for an image. The default is 45, and so is the most."),
    wait_seconds: ARGUMENT.waitSeconds.describe("Another name for timeout. 0 answers at once."),
    preview,
  },
  output: handoverSchema,
  // Each call advances the position in the batch.
  annotations: { ...EFFECTS.readsRemotely, readOnlyHint: false, idempotentHint: false },
  async handler({ session_id: id, timeout, wait_seconds: wait, preview }, context) {
    const batch = await findBatch(id, context.desk);
    if (!batch) return notFoundReply(id);
    const waitSeconds = Math.min(wait ?? timeout ?? Infinity, LONGEST_WAIT_SECONDS);
    return handOver(batch, { waitSeconds }, context, (handover) =>
      handoverReply(handover, { preview }, context),
    );
  },
});
