import { hasEnded, LonghaulError } from "@longhaul/contracts";
import type { BatchImage } from "@longhaul/finishers/images";
import { lines, notFoundReply, plural } from "@longhaul/formatters";
import type { Order } from "@longhaul/job-engine";
import {
  ARGUMENT,
  defineTool,
  EFFECTS,
  startJob,
  type ToolContext,
  type ToolReply,
} from "@longhaul/mcp-core";
import { type EconomyRequest, type ImageRequest, imageProviders } from "@longhaul/providers/images";
import { z } from "zod";
import { SPENDING, sessionId, termsOf } from "../arguments.ts";
import { type Batch, batchOf, checkBatch } from "../batch.ts";
import { inEconomy, oneByOne } from "../orders.ts";
import { type Status, statusReply, statusSchema } from "../status-reply.ts";

export const retryImageBatch = defineTool({
  name: "retry_image_batch",
  title: "Retry a batch's failed images",
  description:
    "Buys the failed images of an ended batch again, with the same prompts and settings, into the same folder and manifest. " +
    "Use it after an outage, or once a key or balance is put right; to change a blocked prompt, use start_image_batch. " +
    "Saved and cancelled images are never sent again, and unknown ones only with include_unknown. Each retried image costs money; a running batch is left alone. " +
    "Returns retried_count and the batch's status; follow with get_next_image or get_batch_status.",
  input: { session_id: sessionId, include_unknown: ARGUMENT.includeUnknown, ...SPENDING },
  output: statusSchema.extend({ retried_count: z.number().optional() }),
  annotations: EFFECTS.buys,
  async handler(args, context) {
    const batch = await checkBatch(args.session_id, context.desk);
    if (!batch) return notFoundReply(args.session_id);
    const { job } = batch.report;
    if (job.kind !== "group") {
      throw new LonghaulError(`${job.id} is not a whole batch`, {
        remedy: job.groupId
          ? `Retry its batch, ${job.groupId}`
          : "Call generate_image again, with a higher take if it was billed",
      });
    }
    if (!hasEnded(job)) return retryReply(batch, 0, "Nothing was sent: the batch has not ended.", context);

    const images = batch.images.filter(
      ({ state }) => state === "failed" || (state === "unknown" && args.include_unknown),
    );
    const skipped = args.include_unknown ? 0 : batch.counts.unknown;
    const unknown =
      skipped > 0
        ? ` ${plural(skipped, "unknown image")} may have been billed, and would need include_unknown.`
        : "";
    const [first] = images;
    if (!first) return retryReply(batch, 0, `Nothing was sent: no image has failed.${unknown}`, context);

    const order = { ...purchasesFor(first, images, batch), retryOf: job, ...termsOf(args) };
    const { text, data, report } = await startJob(order, context);
    if (!report) return { text, data };
    const outcome = data.repeated
      ? `Nothing was sent: this retry was made before. take ${data.next_take} buys it again.`
      : `Sending ${plural(images.length, "image")} again.`;
    const reply = retryReply(
      batchOf(report),
      data.repeated ? 0 : images.length,
      `${outcome}${unknown}`,
      context,
    );
    return { ...reply, data: { ...reply.data, repeated: data.repeated, next_take: data.next_take } };
  },
});

/** A batch's images share their provider and settings, so any one of them gives those. */
function purchasesFor(
  { job }: BatchImage,
  images: readonly BatchImage[],
  { counts }: Batch,
): Pick<Order, "provider" | "items"> {
  const provider = imageProviders.find(({ name }) => name === job.route.provider);
  return provider
    ? oneByOne(provider, { settings: job.request as ImageRequest, images })
    : inEconomy({ settings: (job.request as EconomyRequest).settings, images }, counts.total);
}

function retryReply(
  batch: Batch,
  retried: number,
  outcome: string,
  context: ToolContext,
): ToolReply<Status & { retried_count: number }> {
  const { text, data } = statusReply(batch, context);
  return {
    text: lines(outcome, text),
    data: { retried_count: retried, ...data, notices: [outcome, ...(data.notices ?? [])] },
  };
}
