import { basename } from "node:path";
import type { Job, RowResult } from "@longhaul/contracts";
import { billedUsd } from "../media/results.ts";

/** What a batch asked for and what came of it. Files are named relative to it, so the folder can be moved. */
export function manifestOf(group: Job, images: readonly RowResult[]): string {
  const manifest = {
    id: group.id,
    created: new Date(group.createdAt).toISOString(),
    images: images.map((image) => {
      const {
        number,
        key,
        label,
        state,
        files: [file],
        error,
        job,
      } = image;
      return {
        number,
        key,
        prompt: label,
        model: job.model,
        state,
        cost_usd: billedUsd(image) ?? null,
        file: file && basename(file.path),
        ...file?.pixels,
        reason: error,
      };
    }),
  };
  return `${JSON.stringify(manifest, null, 2)}\n`;
}
