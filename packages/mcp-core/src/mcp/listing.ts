import { galleryMeta } from "../resources/register.ts";
import type { ListedTool, Listing, ServerDefinition } from "../server-definition.ts";
import { schemasOf } from "../tools/schemas.ts";
import type { Tool } from "../tools/tool.ts";

export function listingOf({ name, title, version, instructions, tools }: ServerDefinition): Listing {
  return { name, title, version, instructions, tools: tools.map(listed) };
}

function listed(tool: Tool): ListedTool {
  const { name, title, description, toolset, annotations } = tool;
  const { input, output } = schemasOf(tool);
  return { name, title, description, toolset, annotations, input, output, meta: galleryMeta(tool) };
}
