import { LonghaulError } from "@longhaul/contracts";
import type { Vocabulary } from "@longhaul/formatters";
import type { Desk } from "@longhaul/job-engine";
import type { VideoDraft, VideoProvider } from "@longhaul/providers/video";

/** What tells one video server from the other. */
export interface Product<Draft extends VideoDraft = VideoDraft> {
  /** What its tools' names begin with. */
  prefix: string;
  /** In order of preference. */
  providers: readonly VideoProvider<Draft>[];
  /** What to tell a user who has configured none of them. */
  setUp: string;
}

export function vocabularyOf({ prefix }: Product): Vocabulary {
  return {
    statusTool: `${prefix}_get_task`,
    waitArgument: "wait_seconds",
    cancelTool: `${prefix}_cancel_task`,
  };
}

/**
 * The named provider, or else the first that is configured and suits the draft, preferring one whose catalog has
 * the model. Where none suits, the first is chosen all the same, and its quote says what is wrong.
 */
export function chooseProvider<Draft extends VideoDraft>(
  { providers, setUp }: Product<Draft>,
  named: string | undefined,
  draft: Draft,
  desk: Desk,
): VideoProvider<Draft> {
  const candidates = providers.filter(({ service }) =>
    named ? service.name === named : desk.isConfigured(service),
  );
  const suited = candidates.filter((provider) => provider.suits(draft, desk.models));
  const listing = suited.find(({ catalog }) => draft.model && desk.models.lookUp(catalog, draft.model));
  const chosen = listing ?? suited[0] ?? candidates[0];
  if (!chosen) throw new LonghaulError("No video provider is configured", { remedy: setUp });
  return chosen;
}

export function instructionsOf({ prefix }: Product, purpose: string): string {
  return `${purpose} Videos cost money and take minutes. A generate tool returns a task_id at once; call ${prefix}_get_task (or ${prefix}_get_tasks_batch) with wait_seconds 45 until it has ended, then give the user the saved paths. For several videos, call ${prefix}_generate_videos once. Repeating a call is safe and returns the same task; only a higher take buys another. Tasks survive restarts, and ${prefix}_list_tasks finds them. A task that is unknown may have been billed: tell the user before buying it again.`;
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
