import type { CardFile } from "@longhaul/gallery";
import { lookup } from "mrmime";

/** MIME types that mrmime lacks. */
const TYPES: Record<string, string> = {
  jsonl: "application/jsonl",
  xlsm: "application/vnd.ms-excel.sheet.macroEnabled.12",
  xlsx: "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
  flac: "audio/flac",
};

export function mimeTypeOf(name: string): string {
  return lookup(name) ?? TYPES[name.slice(name.lastIndexOf(".") + 1)] ?? "application/octet-stream";
}

/** How the gallery shows a file. */
export function kindOf(name: string): CardFile["kind"] {
  if (/\.(csv|tsv|xls[xm]|jsonl)$/.test(name)) return "sheet";
  const mimeType = mimeTypeOf(name);
  // A page's source is no preview of it.
  if (mimeType === "text/html") return "other";
  return (
    (["image", "video", "audio", "text"] as const).find((kind) => mimeType.startsWith(`${kind}/`)) ?? "other"
  );
}
