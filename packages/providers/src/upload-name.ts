import { extname } from "node:path";
import type { Snapshot } from "@longhaul/contracts";

/** The media types whose name is not their extension. */
const EXTENSIONS = new Map([
  ["audio/mpeg", "mp3"],
  ["audio/mp4", "m4a"],
  ["video/quicktime", "mov"],
  ["video/matroska", "mkv"],
  ["model/gltf-binary", "glb"],
]);

/** Many models tell a file's format by its name, and a file that came as a data URL has no extension. */
export function uploadName({ name, mimeType = "" }: Snapshot): string {
  const extension = EXTENSIONS.get(mimeType) ?? /\/(?:x-|vnd\.)?([a-z0-9]+)/.exec(mimeType)?.[1];
  return extname(name) || !extension ? name : `${name}.${extension}`;
}
