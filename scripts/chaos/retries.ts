import type { Job } from "@longhaul/contracts";
import type { Order } from "./orders.ts";

const MOST_ROUNDS = 3;

/** The call that buys a group's failed rows again, where its server has one. Rows of unknown outcome are left alone. */
export function retryOf({ tool, app, args }: Order, id: string): Order | undefined {
  if (tool === "batch_process") return { app, tool: "batch_retry_failed", args: { batchName: id } };
  if (tool !== "start_image_batch") return undefined;
  return { app, tool: "retry_image_batch", args: { session_id: id, max_cost_usd: args.max_cost_usd } };
}

/** A repeat of a group that cost nothing is a new group, so retrying the old one too would order its rows twice. */
export function isWorthRetrying({ billedRound, round }: Job): boolean {
  return billedRound !== undefined && round < MOST_ROUNDS;
}
