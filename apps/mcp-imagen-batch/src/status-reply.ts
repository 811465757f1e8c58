import { costSchema, excerpt, jobResultSchema, lines, pageOf, type Reply } from "@longhaul/formatters";
import type { JobAnswer } from "@longhaul/mcp-core";
import { CONTACT_SHEET_ROLE, MANIFEST_ROLE } from "@longhaul/workflows/images";
import { z } from "zod";
import { type Batch, batchOf } from "./batch.ts";

const ERROR_CHARACTERS = 300;
const ALL_ERRORS_CHARACTERS = 3_000;

const count = z.number().optional();

export const statusSchema = jobResultSchema.extend({
  session_id: z.string().optional(),
  status: z.string().optional(),
  total_count: count,
  completed_count: count,
  pending_count: count,
  failed_count: count,
  unknown_count: count,
  cancelled_count: count,
  errors: z.array(z.string()).optional(),
  cost: costSchema.optional(),
  folder: z.string().optional(),
  manifest_path: z.string().optional(),
  contact_sheet_path: z.string().optional(),
});

export type Status = z.output<typeof statusSchema>;

/** Adds the original server's fields to a reply about a batch. */
export function statusReply({ text, data, report }: JobAnswer): Reply<Status> {
  if (!report) return { text, data };
  const batch = batchOf(report);
  const { id, counts } = batch;
  const pathOf = (wanted: string): string | undefined =>
    report.files.find(({ role }) => role === wanted)?.path;
  const errors = errorsOf(batch);
  return {
    text: lines(text, errors),
    data: {
      session_id: id,
      status: data.job?.state,
      total_count: counts.total,
      completed_count: counts.succeeded,
      pending_count: counts.pending,
      failed_count: counts.failed,
      unknown_count: counts.unknown,
      cancelled_count: counts.cancelled,
      errors,
      cost: report.cost,
      folder: report.job.destinations.at(-1)?.folder,
      manifest_path: pathOf(MANIFEST_ROLE),
      contact_sheet_path: pathOf(CONTACT_SHEET_ROLE),
      ...data,
    },
  };
}

function errorsOf({ images }: Batch): string[] {
  const errors = images
    .filter(({ state }) => state === "failed" || state === "unknown")
    .map(({ number, state, error: reason = "" }) => {
      const outcome = state === "failed" ? "failed" : "is unknown, and may have been billed";
      return `Image ${number} ${outcome}: ${excerpt(reason, ERROR_CHARACTERS)}`;
    });
  const { items } = pageOf(errors, undefined, ALL_ERRORS_CHARACTERS);
  const hidden = errors.length - items.length;
  return hidden > 0
    ? [...items, `…and ${hidden} more, which the manifest lists once the batch has ended.`]
    : items;
}
