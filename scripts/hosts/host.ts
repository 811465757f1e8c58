import type { ModelApi, ToolUse } from "./model.ts";

export type Variables = Record<string, string>;

/** One server, as a user would set it up. */
export interface ServerSetup {
  name: string;
  /** What `<app> config <client>` printed. */
  printed: string;
  /** The test's own variables, to be added to the server's entry. */
  added: Variables;
}

export interface Setup {
  servers: ServerSetup[];
  /** A value for each variable that the printed configurations ask for. */
  blanks: Variables;
  modelUrl: string;
}

/** How to run a host once. */
export interface Launch {
  /** By their paths from the fresh HOME. The host runs in its `project` folder. */
  files: Record<string, string>;
  args: string[];
  env: Variables;
}

/** A program that people run MCP servers in. */
export interface Host {
  /** Its name in `<app> config <client>`. */
  client: string;
  package: string;
  version: string;
  /** Its executable, from `node_modules`. */
  program: string;
  /** Where it reads settings for the whole machine, which a fresh HOME does not hide. */
  machineSettings: string;
  api: ModelApi;
  /** A harmless call that wins another turn, for a host that asks the model before its servers have started. */
  idle?: ToolUse;
  /** The call that loads a deferred tool. */
  load?(tool: string): ToolUse;
  launch(setup: Setup): Launch;
}

export const PROJECT = "project";
export const PROMPT = "Do the work";
export const DUMMY_KEY = "dummy-key-for-the-scripted-model";

/** Replaces each `<NAME>` with its value. */
export function fillBlanks(printed: string, blanks: Variables): string {
  return printed.replace(/<(\w+)>/g, (blank, name: string) => blanks[name] ?? blank);
}

/** Joins printed JSON configurations into one `mcpServers`. */
export function mergeServers(servers: ServerSetup[]): Record<string, object> {
  return Object.fromEntries(
    servers.flatMap(({ printed, added }) => {
      const { mcpServers } = JSON.parse(printed) as { mcpServers: Record<string, { env?: Variables }> };
      return Object.entries(mcpServers).map(([name, entry]) => [
        name,
        { ...entry, env: { ...entry.env, ...added } },
      ]);
    }),
  );
}
