import type { RowResult } from "@longhaul/contracts";
import { type Counts, type JobReport, LonghaulError } from "@longhaul/contracts";
import type { Desk } from "@longhaul/job-engine";
import { countRows } from "@longhaul/job-engine";
import { providers } from "@longhaul/providers/images";
import { imagesIn } from "@longhaul/workflows/images";

export const NAME = "mcp-imagen-batch";

/** A job seen as its images. A single image is a batch of one. */
export interface Batch {
  id: string;
  report: JobReport;
  images: RowResult[];
  counts: Counts;
}

export function batchOf(report: JobReport): Batch {
  const { id, server, route } = report.job;
  if (!providers.some(({ name }) => name === route.provider)) {
    throw new LonghaulError(`${id} is not an image batch`, { remedy: `Ask ${server} about it` });
  }
  const images = report.rows ?? imagesIn(report.members ?? [report]);
  return { id, report, images, counts: countRows(images) };
}

/** Reads the batch from the ledger without waiting. Returns undefined if the id is not there. */
export async function findBatch(id: string, desk: Desk): Promise<Batch | undefined> {
  const [lookup] = await desk.check([id], { ledgerOnly: true });
  return lookup?.report && batchOf(lookup.report);
}
