import { basename } from "node:path";
import type { Job, SavedFile } from "@longhaul/contracts";

export const GALLERY_URI = "ui://longhaul/gallery";

export const TEMPLATES = {
  job: "longhaul://jobs/{id}",
  file: "longhaul://jobs/{id}/files/{name}",
  piece: "longhaul://jobs/{id}/files/{name}/pieces/{index}",
  rows: "longhaul://jobs/{id}/files/{name}/rows",
  link: "longhaul://jobs/{id}/files/{name}/link",
  group: "longhaul://jobs/{id}/rows/{filter}/{page}",
  cards: "longhaul://cards/{ids*}",
} as const;

export function jobUri({ id }: Job): string {
  return `longhaul://jobs/${id}`;
}

export function fileUri(job: Job, file: SavedFile): string {
  return `${jobUri(job)}/files/${encodeURIComponent(basename(file.path))}`;
}
