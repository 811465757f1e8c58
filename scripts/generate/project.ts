import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { ServerDefinition } from "@longhaul/mcp-core";
import { type Member, membersOf, ROOT, readJson } from "../release/workspace.ts";

export interface App extends Member {
  server: ServerDefinition;
}

/** The root package.json's `repository` is the one place that names the owner. */
export const GIT_URL = readJson<{ repository: { url: string } }>(ROOT, "package.json").repository.url;
export const WEB_URL = GIT_URL.replace(/^git\+|\.git$/g, "");
export const [, OWNER] = new URL(WEB_URL).pathname.split("/");

export function loadApps(): Promise<App[]> {
  return Promise.all(
    membersOf("apps").map(async (member) => {
      const { server } = await import(pathToFileURL(join(ROOT, member.folder, "src/server.ts")).href);
      return { ...member, server };
    }),
  );
}
