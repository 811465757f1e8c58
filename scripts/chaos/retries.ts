import type { Job } from "@longhaul/contracts";
import type { Random } from "random-js";
import type { Order } from "./orders.ts";

const MOST_ROUNDS = 3;
/** Of retries, the share that goes through mcp-jobs, and not the server that took the order. */
const THROUGH_THE_DESK = 0.25;

/** For each tool that orders a group, its server's retry tool and the argument that takes the id. */
const RETRY_TOOLS: Record<string, [tool: string, idArgument: string]> = {
  batch_process: ["batch_retry_failed", "batchName"],
  start_image_batch: ["retry_image_batch", "session_id"],
  hailuo_generate_videos: ["hailuo_retry_task", "task_id"],
  sora_generate_videos: ["sora_retry_task", "task_id"],
};

/** The call that buys a group's failed and cancelled rows again. Rows of unknown outcome are left alone. */
export function retryOf({ tool, app, args }: Order, id: string, random: Random): Order | undefined {
  const [retryTool, idArgument] = RETRY_TOOLS[tool] ?? [];
  if (!retryTool || !idArgument) return undefined;
  if (random.bool(THROUGH_THE_DESK))
    return { app: "mcp-jobs", tool: "retry_job", args: { id, maxCostUsd: args.max_cost_usd } };
  return { app, tool: retryTool, args: { [idArgument]: id, max_cost_usd: args.max_cost_usd } };
}

/**
 * A repeat of typed prompts that cost nothing is a new order, which ignores earlier ones, so retrying the old one too
 * may order them twice. A file's rows are reused whichever order bought them.
 */
export function isWorthRetrying({ billedRound, round }: Job, { table }: Order): boolean {
  return (table !== undefined || billedRound !== undefined) && round < MOST_ROUNDS;
}
