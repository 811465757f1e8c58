import { basename } from "node:path";
import type { RowResult } from "@longhaul/contracts";
import { type Cost, formatUsd, type Job } from "@longhaul/contracts";
import { formatCost, plural } from "@longhaul/formatters";
import { htmlEscape } from "escape-goat";
import { billedUsd } from "../media/results.ts";
import { STYLE } from "./contact-sheet-style.ts";

/** Allows no scripts, and only images from the page's own location. */
const POLICY = "default-src 'none'; img-src 'self' file:; style-src 'unsafe-inline'";

const WITHOUT_PICTURE = {
  succeeded: "Deleted",
  failed: "Failed",
  unknown: "Outcome unknown",
  cancelled: "Cancelled",
  pending: "Pending",
};

/** A page that shows a batch's images by relative links. It is streamed, and reads no image files. */
export function* contactSheet(
  group: Job,
  images: readonly RowResult[],
  cost: Cost | undefined,
): Generator<string> {
  const saved = images.flatMap(({ files }) => files);
  const summary = [
    `${saved.length} of ${plural(images.length, "image")}`,
    group.model,
    cost && formatCost(cost),
    new Date(group.createdAt).toISOString().slice(0, 10),
  ];
  const { width = 1, height = 1 } = saved[0]?.pixels ?? {};
  yield htmlEscape`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<title>${group.label}</title>
`;
  yield `<style>${STYLE}</style>\n`;
  yield htmlEscape`<header><h1 dir="auto">${group.label}</h1><p>${summary.filter(Boolean).join(" · ")}</p></header>
<main style="--shape: ${width} / ${height}">
`;
  for (const image of images) yield card(image);
  yield "</main>\n</html>\n";
}

function card(image: RowResult): string {
  const {
    number,
    key = String(number),
    label: prompt,
    files: [file],
    job,
  } = image;
  const usd = billedUsd(image);
  const details = [
    file?.pixels && `${file.pixels.width} × ${file.pixels.height}`,
    job.reuse ? file && "reused" : file && usd !== undefined && formatUsd(usd),
  ];
  const caption = htmlEscape`<p dir="auto">${prompt}</p><small><b>${key}</b>${details.filter(Boolean).join(" · ")}</small>`;
  return `<figure>${frame(image)}<figcaption>${caption}</figcaption></figure>\n`;
}

function frame({ number, state, files: [file], error: reason = "" }: RowResult): string {
  if (!file)
    return htmlEscape`<div class="frame ${state}"><strong>${WITHOUT_PICTURE[state]}</strong>${reason}</div>`;
  const link = encodeURIComponent(basename(file.path));
  return htmlEscape`<a class="frame" href="${link}"><img src="${link}" alt="Image ${number}" loading="lazy" decoding="async"></a>`;
}
