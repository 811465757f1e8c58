import { acedataH3, acedataHailuo } from "@longhaul/providers/acedata";
import { providers as minimax } from "@longhaul/providers/minimax";
import type { HailuoDraft } from "@longhaul/providers/video";
import type { Product } from "@longhaul/video-tools";

export const hailuo: Product<HailuoDraft> = {
  prefix: "hailuo",
  providers: [...minimax, acedataHailuo, acedataH3],
  setUp:
    "Set MINIMAX_API_KEY (with MINIMAX_API_HOST=https://api.minimax.cn for a mainland China key) or ACEDATACLOUD_API_TOKEN in this server's environment, and restart it. To try it without a key, start it with --demo.",
};
