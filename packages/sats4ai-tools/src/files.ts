import { extname } from "node:path";
import { isWebUrl, LonghaulError, type Snapshot } from "@longhaul/contracts";
import type { Desk } from "@longhaul/job-engine";
import { catalog, type PaidTool, sats4ai } from "@longhaul/providers/sats4ai";
import { checkKind, type FileKind } from "./file-kinds.ts";

export interface FileArguments {
  /** The start of both arguments' names, such as `image`. */
  name: FileKind;
  path: string | undefined;
  base64: string | undefined;
}

/** Checks the file and takes its snapshot, before there is an invoice to pay. */
export async function fileFor(
  tool: PaidTool,
  { name, path, base64 }: FileArguments,
  desk: Desk,
): Promise<Snapshot> {
  const source = path ?? (base64 === undefined ? undefined : asDataUrl(base64, name));
  if (source === undefined || (path !== undefined && base64 !== undefined))
    throw new LonghaulError(`Give exactly one of ${name}Path and ${name}Base64`);
  const maxBytes = desk.models.lookUp(catalog, tool)?.maxFileBytes ?? Infinity;
  const file = await desk.files.snapshot(source, { maxBytes, http: desk.connect(sats4ai.service).http });
  checkKind(file, name, !isWebUrl(source) && !source.startsWith("data:"));
  return file;
}

function asDataUrl(base64: string, name: string): string {
  const encoded = base64.replace(/^data:[^,]{0,200},/, "");
  // Decoding never fails, so a path given here by mistake would be paid for as noise.
  if (/[^\w+/=\s-]/.test(encoded))
    throw new LonghaulError(`${name}Base64 is not base64`, { remedy: `Give a file's path as ${name}Path` });
  return `data:;base64,${encoded}`;
}

/** A job's label: the file's name without its extension, or `otherwise` for a file that came as base64. */
export function labelOf(file: Pick<Snapshot, "name"> | undefined, otherwise: string): string {
  const extension = extname(file?.name ?? "");
  return file && extension ? file.name.slice(0, -extension.length) : otherwise;
}
