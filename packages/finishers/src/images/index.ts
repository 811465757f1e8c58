import type { Finisher, Job, JobReport, RowState, SavedFile } from "@longhaul/contracts";
import { imageBatchWorkflow, imagesIn } from "@longhaul/workflows/images";

/** @deprecated Import these from `@longhaul/workflows/images`. */
export { CONTACT_SHEET_ROLE, MANIFEST_ROLE } from "@longhaul/workflows/images";

/** @deprecated Use `RowState` from `@longhaul/contracts`. */
export type ImageState = RowState;

/** @deprecated Use `RowResult` from `@longhaul/contracts`. */
export interface BatchImage {
  number: number;
  prompt: string;
  state: ImageState;
  file?: SavedFile;
  reason?: string;
  usd?: number;
  job: Job;
}

/** @deprecated Use `imagesIn` from `@longhaul/workflows/images`. */
export function imagesOf(purchases: readonly JobReport[]): BatchImage[] {
  return imagesIn(purchases).map(({ number, label, state, files: [file], error, cost, job }) => ({
    number,
    prompt: label,
    state,
    file,
    reason: error,
    usd: cost?.basis === "limit" ? undefined : cost?.usd,
    job,
  }));
}

/** @deprecated Use `imageBatchWorkflow` from `@longhaul/workflows/images`. */
export const imageBatchFinisher: Finisher = {
  name: imageBatchWorkflow.name,
  finish: imageBatchWorkflow.advance,
};

/** @deprecated Give the engine `imageBatchWorkflow` among its `workflows`. */
export const finishers: readonly Finisher[] = [imageBatchFinisher];
