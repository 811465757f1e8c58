import type { Snapshot } from "@longhaul/contracts";
import type { Desk } from "@longhaul/job-engine";
import { requireOwn } from "@longhaul/mcp-core";
import { gemini, uploadsReferredTo } from "@longhaul/providers/gemini";
import { ownUploads } from "./uploads.ts";

/** A ready-made request can attach any file of the team's project, so a remote caller's requests are searched. */
export async function checkAttachments(
  requests: readonly Snapshot[],
  desk: Desk,
  signal: AbortSignal,
): Promise<void> {
  await requireOwn(desk, () => uploadsReferredTo(requests, desk.connect(gemini, signal)), ownUploads(desk));
}
