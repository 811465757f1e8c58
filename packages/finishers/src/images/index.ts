import { type Finisher, totalCost } from "@longhaul/contracts";
import { imagesOf } from "./batch-images.ts";
import { contactSheet } from "./contact-sheet.ts";
import { manifestOf } from "./manifest.ts";

export { type BatchImage, type ImageState, imagesOf } from "./batch-images.ts";

export const MANIFEST_ROLE = "manifest";
export const CONTACT_SHEET_ROLE = "contact-sheet";

/** Ends an image batch by writing its manifest and its contact sheet. */
export const imageBatchFinisher: Finisher = {
  name: "image-batch",
  async finish(_plan, { group, members, save }) {
    const images = imagesOf(members);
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
    const succeeded = images.filter(({ state }) => state === "succeeded").length;
    return { tally: { succeeded, failed: images.length - succeeded } };
  },
};

export const finishers: readonly Finisher[] = [imageBatchFinisher];
