import type { Runtime } from "../server-definition.ts";

export const SERVER_CARD_PATH = "/.well-known/mcp/server-card.json";

/** What directories read to learn about a server without connecting to it. */
export function serverCard(
  { server, tools }: Pick<Runtime, "server" | "tools">,
  schemes: readonly string[] = [],
): Record<string, unknown> {
  const { name, title, version, description, prompts = [], resources = [] } = server;
  return {
    serverInfo: { name, title, version, description },
    authentication: { required: schemes.length > 0, schemes },
    tools: tools.map(({ name, description }) => ({ name, description })),
    prompts: prompts.map(({ name, description }) => ({ name, description })),
    resources: resources.map(({ uri, name, description }) => ({ uri, name, description })),
  };
}
