import { DEFAULT_MODEL, v2Catalog } from "../minimax/catalog.ts";
import { quoteV2 } from "../minimax/v2-request.ts";
import { videoCatalog } from "../video/catalog.ts";
import type { VideoProvider, VideoRequest } from "../video/request.ts";
import { route } from "./route.ts";

/** AceDataCloud takes the same settings as MiniMax, but does not publish its prices. */
const catalog = videoCatalog(
  "acedata-minimax",
  v2Catalog.entries
    .filter(({ id }) => id === DEFAULT_MODEL)
    .map(({ id, inputs, offers }) => ({
      id,
      inputs,
      offers: offers?.map(({ resolutions, seconds }) => ({ resolutions, seconds })),
    })),
);

export function isH3(model: string | undefined): boolean {
  return /^MiniMax-H\d/i.test(model ?? "");
}

/** AceDataCloud's newer route, which takes the body of MiniMax's v2. */
export const acedataH3: VideoProvider<VideoRequest> = {
  ...route("minimax", "Set MINIMAX_API_KEY to buy from MiniMax directly"),
  catalog,
  suits: ({ model }) => isH3(model),
  quote: (asked, { models }) => quoteV2(asked, catalog, models),
};
