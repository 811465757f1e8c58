import { type JobReport, type RowResult, totalCost } from "@longhaul/contracts";
import { resultsOf } from "../media/results.ts";
import { type MediaWorkflow, mediaWorkflow } from "../media/workflow.ts";
import { contactSheet } from "./contact-sheet.ts";
import { imagePacking } from "./economy.ts";
import { manifestOf } from "./manifest.ts";

export { economyRows } from "./economy.ts";

export const MANIFEST_ROLE = "manifest";
export const CONTACT_SHEET_ROLE = "contact-sheet";

/** A batch of images, which ends with a manifest and a contact sheet beside its results table. */
export const imageBatchWorkflow: MediaWorkflow = mediaWorkflow(
  "image-batch",
  imagePacking,
  async (images, { group, members, save }) => {
    const cost = totalCost(members.map(({ job }) => job));
    await save({
      role: CONTACT_SHEET_ROLE,
      name: "index",
      extension: "html",
      content: contactSheet(group, images, cost),
    });
    await save({
      role: MANIFEST_ROLE,
      name: "manifest",
      extension: "json",
      content: manifestOf(group, images),
    });
  },
);

/** The images of purchases that are looked at outside their group, such as a single one. */
export function imagesIn(purchases: readonly JobReport[]): RowResult[] {
  return resultsOf(undefined, purchases, imagePacking);
}
