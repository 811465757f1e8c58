import { LonghaulError } from "@longhaul/contracts";
import { readMediaSource, requireLocal, type ToolContext } from "@longhaul/mcp-core";
import { LARGEST_MEDIA_BYTES, type Media, type VideoProvider } from "@longhaul/providers/video";

/** A file that has been uploaded to MiniMax. */
const MINIMAX_FILE = /^mm_file:\/\//i;

/**
 * A link stays a link. A path or data URL is copied now, so that a missing file costs nothing.
 * Pass `provider` wherever it may be one that fetches links privately.
 */
export async function readMedia(
  source: string,
  { desk }: ToolContext,
  provider?: VideoProvider,
): Promise<Media> {
  const trimmed = source.trim();
  if (!trimmed)
    throw new LonghaulError("An image or clip was left blank", { remedy: "Give a URL or a file's path" });
  if (MINIMAX_FILE.test(trimmed)) {
    requireLocal(desk, "A file in the team's MiniMax account may be anyone's", "Give a URL or an upload");
    return trimmed;
  }
  return readMediaSource(desk, trimmed, {
    maxBytes: LARGEST_MEDIA_BYTES,
    fetchedPrivately: provider?.fetchesLinksPrivately,
  });
}

export function readMediaList(
  sources: readonly string[] | undefined,
  context: ToolContext,
  provider?: VideoProvider,
): Promise<Media[]> {
  return Promise.all((sources ?? []).map((source) => readMedia(source, context, provider)));
}
