import { LonghaulError, type Snapshot } from "@longhaul/contracts";
import { excerpt } from "@longhaul/formatters";
import type { Desk } from "@longhaul/job-engine";
import { gemini, linesOf } from "@longhaul/providers/gemini";
import { reachableFile } from "./uploads.ts";

const FILE_FIELD = /^file_?uri$/i;

/** A ready-made request can attach any file of the team's project, so a remote caller's are looked through. */
export async function checkAttachments(
  requests: readonly Snapshot[],
  desk: Desk,
  signal: AbortSignal,
): Promise<void> {
  if (!desk.isRemote) return;
  const attached = new Set<unknown>();
  const note = (field: string, value: unknown): unknown => {
    if (FILE_FIELD.test(field)) attached.add(value);
    return value;
  };
  for (const file of requests)
    for await (const line of linesOf(await desk.files.inputs.localPath(file), signal)) JSON.parse(line, note);

  const { host } = new URL(desk.connect(gemini).baseUrl);
  for (const uri of attached) {
    if (typeof uri !== "string")
      throw new LonghaulError(`A fileUri must be text, not ${excerpt(JSON.stringify(uri), 100)}`);
    if (!isElsewhere(uri, host)) await reachableFile(uri, desk);
  }
}

/** Gemini also reads pages and videos on the web, which are nobody's upload. */
function isElsewhere(uri: string, ownHost: string): boolean {
  const url = URL.parse(uri);
  if (url?.protocol !== "https:" || url.host === ownHost) return false;
  return !/googleapis\.com\.?$/.test(url.hostname) && !/\/files\/[\w-]+\/?$/.test(url.pathname);
}
