import type { Snapshot } from "@longhaul/contracts";
import type { Desk } from "@longhaul/job-engine";
import { requireOwn } from "@longhaul/mcp-core";
import { gemini, uploadsReferredTo } from "@longhaul/providers/gemini";
import { ownUploads } from "./uploads.ts";

/**
 * Checks that a remote caller's requests attach only its own uploads, since a ready-made request can name any
 * file of the team's project.
 */
export async function checkAttachments(
  requests: readonly Snapshot[],
  desk: Desk,
  signal: AbortSignal,
): Promise<void> {
  await requireOwn(desk, () => uploadsReferredTo(requests, desk.connect(gemini, signal)), ownUploads(desk));
}
