import { type Counts, type JobReport, LonghaulError } from "@longhaul/contracts";
import { type BatchImage, imagesOf } from "@longhaul/finishers/images";
import type { Desk } from "@longhaul/job-engine";
import { providers } from "@longhaul/providers/images";

export const NAME = "mcp-imagen-batch";

/** A job seen as its images. A single image is a batch of one. */
export interface Batch {
  id: string;
  report: JobReport;
  images: BatchImage[];
  counts: Counts;
}

export function batchOf(report: JobReport): Batch {
  const { id, server, route } = report.job;
  if (!providers.some(({ name }) => name === route.provider)) {
    throw new LonghaulError(`${id} is not an image batch`, { remedy: `Ask ${server} about it` });
  }
  const images = imagesOf(report.members ?? [report]);
  const counts = { total: images.length, succeeded: 0, failed: 0, pending: 0, unknown: 0, cancelled: 0 };
  for (const { state } of images) counts[state] += 1;
  return { id, report, images, counts };
}

/** After asking the provider and waiting. Nothing for an id that the ledger does not have. */
export async function checkBatch(id: string, desk: Desk, waitSeconds?: number): Promise<Batch | undefined> {
  const [lookup] = await desk.check([id], { waitSeconds, providers: [] });
  return lookup?.report && batchOf(lookup.report);
}

/** As it stands, at once: while a check waits for files to be saved, a batch goes on buying. */
export function findBatch(id: string, desk: Desk): Promise<Batch | undefined> {
  return desk.get(id).then(batchOf, () => checkBatch(id, desk));
}

/** Its report with a member for each image, since an economy part succeeds even where some of its images fail. */
export function reportByImage({ report, images, counts }: Batch): JobReport {
  if (!report.members) return report;
  const purchases = new Map(report.members.map((member) => [member.job.id, member]));
  const members = images.map(({ job, state, file, reason, usd }): JobReport => {
    const { cost, lacks } = purchases.get(job.id) ?? {};
    return {
      job: {
        ...job,
        state: state === "pending" || job.state === "expired" ? job.state : state,
        error: reason,
      },
      files: file ? [file] : [],
      deletedFiles: state === "succeeded" && !file ? 1 : 0,
      cost: cost && { ...cost, usd: usd ?? (cost.usd && cost.usd / job.units) },
      lacks,
    };
  });
  return { ...report, members, counts };
}
