import type { Desk } from "@longhaul/job-engine";
import {
  type McpServer,
  type ReadResourceResult,
  ResourceTemplate,
  type ServerContext,
} from "@modelcontextprotocol/server";
import { deskOf } from "../mcp/caller.ts";
import type { Runtime } from "../server-definition.ts";
import { schemasOf } from "../tools/schemas.ts";
import type { Tool } from "../tools/tool.ts";
import { GALLERY_URI, jobUri, TEMPLATES } from "./uris.ts";

const JSON_TYPE = "application/json";
const APP_TYPE = "text/html;profile=mcp-app";
const JOBS_LISTED = 20;

const DESCRIPTIONS: Record<keyof typeof TEMPLATES, { description: string; mimeType?: string }> = {
  job: { description: "A job's state and cost, with the URIs of its saved files.", mimeType: JSON_TYPE },
  file: { description: "A file that a job saved." },
  piece: { description: "One piece of a saved file, counted from 0, for a file too large to read whole." },
  rows: { description: "The first rows of a saved sheet.", mimeType: JSON_TYPE },
  link: { description: "A fresh URL at which a saved file opens.", mimeType: JSON_TYPE },
  group: { description: "A page, from 0, of `all` or the `failed` rows of a group.", mimeType: JSON_TYPE },
  cards: { description: "Jobs as the gallery shows them.", mimeType: JSON_TYPE },
};

/** The app's own resources, the caller's jobs and files, and the gallery. What reads them is loaded on use. */
export function registerResources(mcp: McpServer, runtime: Runtime): void {
  const { resources = [], vocabulary } = runtime.server;
  for (const { uri, name, description, read } of resources) {
    mcp.registerResource(name, uri, { description, mimeType: JSON_TYPE }, async (_uri, context) => {
      const value = await read({ desk: deskOf(runtime, context), vocabulary, signal: context.mcpReq.signal });
      return { contents: [{ uri, mimeType: JSON_TYPE, text: JSON.stringify(value) }] };
    });
  }

  for (const kind of Object.keys(TEMPLATES) as (keyof typeof TEMPLATES)[]) {
    const list = async (context: ServerContext): Promise<{ resources: ListedJob[] }> => ({
      resources: await latestJobs(deskOf(runtime, context), runtime),
    });
    const template = new ResourceTemplate(TEMPLATES[kind], { list: kind === "job" ? list : undefined });
    mcp.registerResource(kind, template, DESCRIPTIONS[kind], async ({ href: uri }, variables, context) => {
      const { READERS } = await import("./readers.ts");
      return {
        contents: [
          { uri, ...(await READERS[kind]({ uri, variables, desk: deskOf(runtime, context), runtime })) },
        ],
      };
    });
  }

  const view = { mimeType: APP_TYPE, _meta: { ui: { prefersBorder: false } } };
  mcp.registerResource(
    "gallery",
    GALLERY_URI,
    { description: "The view that shows jobs and their results in the chat.", ...view },
    async (): Promise<ReadResourceResult> => ({
      contents: [{ uri: GALLERY_URI, text: (await import("@longhaul/gallery")).html, ...view }],
    }),
  );
}

/** Attaches the gallery to each tool that starts, checks or lists jobs. Hosts without MCP Apps ignore it. */
export function galleryMeta(tool: Tool): Record<string, unknown> | undefined {
  const { job, items } = schemasOf(tool).output.properties ?? {};
  const entry = job ?? (typeof items === "object" && items.items);
  const showsJobs = typeof entry === "object" && "required" in entry && entry.required?.includes("files");
  // A tool with `take` starts a job, even if it is marked destructive, as a phone call is.
  const stopsJobs = tool.annotations.destructiveHint && !("take" in tool.input);
  return showsJobs && !stopsJobs ? { ui: { resourceUri: GALLERY_URI } } : undefined;
}

interface ListedJob {
  uri: string;
  name: string;
  title: string;
}

async function latestJobs(desk: Desk, { server }: Runtime): Promise<ListedJob[]> {
  const { reports } = await desk.list({ server: server.name, limit: JOBS_LISTED });
  return reports.map(({ job }) => ({ uri: jobUri(job), name: job.id, title: job.label }));
}
