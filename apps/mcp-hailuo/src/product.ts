import { hailuoProviders } from "@longhaul/providers/registry";
import type { Product } from "@longhaul/video-tools";

export const hailuo: Product = {
  prefix: "hailuo",
  kind: "video",
  providers: hailuoProviders,
  setUp:
    "Set MINIMAX_API_KEY (with MINIMAX_API_HOST=https://api.minimax.cn for a mainland China key) or ACEDATACLOUD_API_TOKEN in this server's environment, and restart it. To try it without a key, start it with --demo.",
};
