import { hasEnded, isSettled, type Job, type JobReport, type SavedFile } from "@longhaul/contracts";
import {
  type EconomyFacts,
  type EconomyRequest,
  economyImages,
  IMAGE_ROLE,
  type ImageRequest,
} from "@longhaul/providers/images";

export type ImageState = "pending" | "succeeded" | "failed" | "unknown" | "cancelled";

/** One image of a batch, whether it is a purchase of its own or a row of an economy part. */
export interface BatchImage {
  /** Its place in the order asked, from 1. */
  number: number;
  prompt: string;
  state: ImageState;
  /** Absent for a saved image that has since been deleted. */
  file?: SavedFile;
  reason?: string;
  /** Absent where the price is unknown, or nothing was billed. */
  usd?: number;
  /** The purchase that last asked for it. */
  job: Job;
}

/** The images of these purchases in the order asked, with a retry in place of what it replaces. */
export function imagesOf(purchases: readonly JobReport[]): BatchImage[] {
  const byRound = purchases.toSorted((a, b) => a.job.round - b.job.round);
  const latest = new Map(byRound.flatMap(imagesIn).map((image) => [image.number, image]));
  return [...latest.values()].sort((a, b) => a.number - b.number);
}

function isEconomy({ route }: Job): boolean {
  return route.provider === economyImages.name;
}

function imagesIn({ job, files, cost }: JobReport): BatchImage[] {
  const slots = isEconomy(job)
    ? (job.request as EconomyRequest).images.map(({ key, prompt }) => ({
        number: Number(key),
        role: key,
        prompt,
      }))
    : [{ number: job.position + 1, role: IMAGE_ROLE, prompt: (job.request as ImageRequest).prompt }];
  const { failures = {} }: EconomyFacts = job.facts;
  const fileOf = new Map(files.map((file) => [file.role, file]));
  const usd =
    cost?.usd === undefined || cost.basis === "limit" ? undefined : Number((cost.usd / job.units).toFixed(6));

  return slots.map(({ number, role, prompt }) => {
    const file = fileOf.get(role);
    const state = file ? "succeeded" : stateWithoutFile(job, role in failures);
    const reason = state === "succeeded" || state === "pending" ? undefined : (failures[role] ?? job.error);
    return { number, prompt, state, file, reason, usd, job };
  });
}

function stateWithoutFile(job: Job, rowFailed: boolean): ImageState {
  if (rowFailed) return "failed";
  if (!hasEnded(job) && !isSettled(job)) return "pending";
  return job.state === "succeeded" || job.state === "unknown" || job.state === "cancelled"
    ? job.state
    : "failed";
}
