import { LonghaulError } from "@longhaul/contracts";

/** A server's definition, or its listing. */
interface WithTools<Entry extends { toolset?: string }> {
  name: string;
  tools: readonly Entry[];
}

export function toolsetsOf({ tools }: WithTools<{ toolset?: string }>): string[] {
  return [...new Set(tools.flatMap(({ toolset }) => toolset ?? []))];
}

/** Reads the value of `--toolsets`. */
export function toolsetsIn(flag: string | undefined): string[] | undefined {
  return flag?.split(",").map((toolset) => toolset.trim());
}

export function chooseTools<Entry extends { toolset?: string }>(
  server: WithTools<Entry>,
  wanted: readonly string[] | undefined,
): readonly Entry[] {
  if (!wanted) return server.tools;
  const toolsets = toolsetsOf(server);
  const unknown = wanted.find((name) => !toolsets.includes(name));
  if (unknown === undefined)
    return server.tools.filter(({ toolset }) => !toolset || wanted.includes(toolset));
  throw new LonghaulError(`${server.name} has no toolset ${JSON.stringify(unknown)}`, {
    remedy: toolsets.length > 0 ? `Its toolsets are ${toolsets.join(", ")}` : "Leave out --toolsets",
  });
}
