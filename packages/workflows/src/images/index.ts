import { CONTACT_SHEET_ROLE, type JobReport, type RowResult } from "@longhaul/contracts";
import { resultsOf } from "../media/results.ts";
import { type MediaWorkflow, mediaWorkflow } from "../media/workflow.ts";
import { imagePacking } from "./economy.ts";
import { manifestOf } from "./manifest.ts";

export { economyRows } from "./economy.ts";
export { CONTACT_SHEET_ROLE };

export const MANIFEST_ROLE = "manifest";

/** A batch of images, whose page is its contact sheet, and which ends with a manifest beside its results table. */
export const imageBatchWorkflow: MediaWorkflow = mediaWorkflow(
  "image-batch",
  imagePacking,
  async (images, { group, save }) => {
    await save({
      role: MANIFEST_ROLE,
      name: "manifest",
      extension: "json",
      content: manifestOf(group, images),
    });
  },
  CONTACT_SHEET_ROLE,
);

/** The images of purchases that are looked at outside their group, such as a single one. */
export function imagesIn(purchases: readonly JobReport[]): RowResult[] {
  return resultsOf(undefined, purchases, imagePacking);
}
