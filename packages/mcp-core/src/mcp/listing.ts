import { galleryMeta } from "../resources/register.ts";
import type { ServerDefinition } from "../server-definition.ts";
import { schemasOf } from "../tools/schemas.ts";
import type { JsonSchema, Tool } from "../tools/tool.ts";

export interface ListedTool extends Pick<Tool, "name" | "title" | "description" | "toolset" | "annotations"> {
  input: JsonSchema;
  output: JsonSchema;
  meta?: Record<string, unknown>;
}

/** What a host learns from `initialize` and `tools/list`. It is plain JSON, so that a build can record it. */
export interface Listing extends Pick<ServerDefinition, "name" | "title" | "version" | "instructions"> {
  tools: readonly ListedTool[];
}

export function listingOf({ name, title, version, instructions, tools }: ServerDefinition): Listing {
  return { name, title, version, instructions, tools: tools.map(listed) };
}

function listed(tool: Tool): ListedTool {
  const { name, title, description, toolset, annotations } = tool;
  const { input, output } = schemasOf(tool);
  return { name, title, description, toolset, annotations, input, output, meta: galleryMeta(tool) };
}
