import type { Snapshot } from "@longhaul/contracts";
import type { Desk } from "@longhaul/job-engine";
import { gemini, uploadsReferredTo } from "@longhaul/providers/gemini";
import { reachableFile } from "./uploads.ts";

/** A ready-made request can attach any file of the team's project, so a remote caller's requests are searched. */
export async function checkAttachments(
  requests: readonly Snapshot[],
  desk: Desk,
  signal: AbortSignal,
): Promise<void> {
  if (!desk.isRemote) return;
  for (const uri of await uploadsReferredTo(requests, desk.connect(gemini, signal)))
    await reachableFile(uri, desk);
}
