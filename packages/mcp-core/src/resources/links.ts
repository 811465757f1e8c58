import type { JobReport } from "@longhaul/contracts";
import type { JobView } from "@longhaul/formatters";
import type { CallToolResult, ResourceLink } from "@modelcontextprotocol/server";
import { jobUri } from "./uris.ts";

/** The first protocol revision that has links. An older client would reject the whole result. */
const LINKS_SINCE = "2025-06-18";
/**
 * LangChain hands a link to the model as a file's URL, which the models' APIs refuse, after the purchase. Its Python
 * adapters give no name of their own, so they arrive under the Python SDK's default, `mcp`.
 */
const CLIENTS_WITHOUT_LINKS = /langchain|^mcp$/i;
/** Links are few because some hosts read each into the conversation, and a long list needs the space for paths. */
const MAX_JOBS = 4;
const MAX_FILES = 4;

export function understandsLinks(protocolVersion: string | null | undefined, clientName = ""): boolean {
  return (protocolVersion ?? "") >= LINKS_SINCE && !CLIENTS_WITHOUT_LINKS.test(clientName);
}

/** Adds links to a result about a few jobs: to each job, and to the first files that can be read whole. */
export async function withLinks(
  result: CallToolResult,
  reported: ReadonlyMap<string, JobReport>,
): Promise<CallToolResult> {
  const { job, items = [] } = (result.structuredContent ?? {}) as {
    job?: Partial<JobView>;
    items?: Partial<JobView>[];
  };
  const views = job ? [job] : items;
  const ids = views.flatMap(({ id }) => id ?? []);
  if (ids.length === 0 || ids.length > MAX_JOBS) return result;

  const { entriesOf, WHOLE_FILE_BYTES } = await import("./saved-files.ts");
  const reports = ids.flatMap((id) => reported.get(id) ?? []);
  const named = new Set(views.flatMap(({ files }) => files ?? []));
  const files = reports.flatMap((report) =>
    entriesOf(
      report,
      Math.min(MAX_FILES, named.size),
      ({ path, bytes }) => named.has(path) && bytes <= WHOLE_FILE_BYTES,
    ),
  );
  const links = [
    ...reports.map(({ job }) => ({ uri: jobUri(job), name: job.id, mimeType: "application/json" })),
    ...files
      .slice(0, MAX_FILES)
      .map(({ uri, name, mimeType, file }) => ({ uri, name, mimeType, size: file.bytes })),
  ].map((link): ResourceLink => ({ type: "resource_link", ...link }));
  return { ...result, content: [...result.content, ...links] };
}
