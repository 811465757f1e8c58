import { LonghaulError } from "@longhaul/contracts";
import type { ToolContext } from "@longhaul/mcp-core";
import { LARGEST_MEDIA_BYTES, type Media } from "@longhaul/providers/video";

/** A web address, or a file that has been uploaded to MiniMax. */
const LINK = /^(https?|mm_file):\/\//i;

/** A link stays a link. A path or data URL is copied now, so that a missing file costs nothing. */
export async function readMedia(source: string, { desk }: ToolContext): Promise<Media> {
  const trimmed = source.trim();
  if (!trimmed)
    throw new LonghaulError("An image or clip was left blank", { remedy: "Give a URL or a file's path" });
  if (desk.isRemote && /^mm_file:/i.test(trimmed))
    throw new LonghaulError("A file in the team's MiniMax account may be anyone's", {
      remedy: "Give a URL or an upload",
    });
  return LINK.test(trimmed) ? trimmed : desk.files.snapshot(trimmed, { maxBytes: LARGEST_MEDIA_BYTES });
}

export function readMediaList(
  sources: readonly string[] | undefined,
  context: ToolContext,
): Promise<Media[]> {
  return Promise.all((sources ?? []).map((source) => readMedia(source, context)));
}
