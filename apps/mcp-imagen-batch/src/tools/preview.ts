import { LonghaulError } from "@longhaul/contracts";
import { jobResultSchema, notFoundReply } from "@longhaul/formatters";
import { defineTool, EFFECTS } from "@longhaul/mcp-core";
import { z } from "zod";
import { sessionId } from "../arguments.ts";
import { findBatch } from "../batch.ts";
import { IMAGE_FIELDS, withImage } from "../image-reply.ts";

export const previewImage = defineTool({
  name: "preview_image",
  title: "Look at a saved image",
  description:
    "Shows one saved image of a batch as a JPEG under 100 kB, so that you can judge it before using or redrawing it. " +
    "It is free, and uses up no image of get_next_image. Open preview_path if your host shows no picture.",
  input: {
    session_id: sessionId,
    number: z.int().min(1).optional().describe("The image's place in the batch, from 1. Default 1."),
  },
  output: jobResultSchema
    .pick({ not_found: true, next: true })
    .extend({ session_id: z.string().optional(), ...IMAGE_FIELDS }),
  annotations: { ...EFFECTS.readsLocally, readOnlyHint: false },
  async handler({ session_id: id, number = 1 }, { desk }) {
    const batch = await findBatch(id, desk);
    if (!batch) return notFoundReply(id);
    const image = batch.images.find((each) => each.number === number);
    if (!image)
      throw new LonghaulError(`${batch.id} has no image ${number}; it has ${batch.counts.total} in all`);
    if (!image.files[0]) {
      const state = image.state === "succeeded" ? "deleted" : image.state;
      throw new LonghaulError(`Image ${number} of ${batch.id} has no file (${state})`, {
        remedy: image.error,
      });
    }
    const next =
      "Look at the preview, opening its path if no picture is shown; give the user the full image.";
    return withImage({ text: next, data: { session_id: batch.id, next } }, image, {
      preview: true,
      files: desk.files,
    });
  },
});
