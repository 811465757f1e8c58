import type { Tool } from "@longhaul/mcp-core";
import { callTools } from "./call-tools.ts";
import { mediaTools } from "./media-tools.ts";
import { modelTools } from "./model-tools.ts";
import { paymentTools } from "./payment-tools.ts";
import { statusTools } from "./status-tools.ts";

export const sats4aiTools: readonly Tool[] = [
  ...mediaTools,
  ...callTools,
  ...statusTools,
  ...paymentTools,
  ...modelTools,
];
