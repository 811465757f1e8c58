import { basename } from "node:path";
import type { Job } from "@longhaul/contracts";
import type { BatchImage } from "./batch-images.ts";

/** What a batch asked for and what came of it. Files are named relative to it, so the folder can be moved. */
export function manifestOf(group: Job, images: readonly BatchImage[]): string {
  const manifest = {
    id: group.id,
    created: new Date(group.createdAt).toISOString(),
    images: images.map(({ number, prompt, state, file, reason, usd, job }) => ({
      number,
      prompt,
      model: job.model,
      state,
      cost_usd: job.billed ? (usd ?? null) : 0,
      file: file && basename(file.path),
      ...file?.pixels,
      reason,
    })),
  };
  return `${JSON.stringify(manifest, null, 2)}\n`;
}
