import type { Vocabulary } from "@longhaul/formatters";
import type { ProviderChoice } from "@longhaul/providers/registry";
import type { VideoProvider } from "@longhaul/providers/video";

/** What differs between the video servers. */
export interface Product extends Required<ProviderChoice<VideoProvider>> {
  /** What its tools' names begin with. */
  prefix: string;
}

export function vocabularyOf({ prefix }: Product): Vocabulary {
  return {
    statusTool: `${prefix}_get_task`,
    waitArgument: "wait_seconds",
    cancelTool: `${prefix}_cancel_task`,
    retryTool: `${prefix}_retry_task`,
  };
}

export function instructionsOf({ prefix }: Product, purpose: string): string {
  return `${purpose} Videos cost money and take minutes. A generate tool returns a task_id at once; call ${prefix}_get_task (or ${prefix}_get_tasks_batch) with wait_seconds 45 until it has ended, then give the user the saved paths. For several videos, call ${prefix}_generate_videos once; ${prefix}_retry_task buys those that failed. Repeating a call is safe and returns the same task; only a higher take buys another. Tasks survive restarts, and ${prefix}_list_tasks finds them. A task that is unknown may have been billed: tell the user before buying it again.`;
}

/** Settings of both original servers that have no effect here. */
export const IGNORED_BY_BOTH = [
  "MCP_SERVER_NAME",
  "MCP_TRANSPORT",
  "MCP_SERVER_URL",
  "ACEDATACLOUD_AUTH_BASE_URL",
  "ACEDATACLOUD_PLATFORM_BASE_URL",
  "ACEDATACLOUD_OAUTH_CLIENT_ID",
];
