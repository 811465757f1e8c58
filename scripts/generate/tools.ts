import { type ServerDefinition, schemasOf, type Tool } from "@longhaul/mcp-core";
import { code, escaped, table } from "./markdown.ts";

interface Property {
  type: string;
  description: string;
  enum?: string[];
  items?: Property;
}

function effectOf({ annotations, input }: Tool): string {
  if (annotations.readOnlyHint) return "Reads";
  if (annotations.destructiveHint) return "Stops or deletes";
  return "max_cost_usd" in input || "maxCostUsd" in input ? "Spends" : "Writes";
}

export function toolTable({ tools }: ServerDefinition): string {
  return table(
    ["Tool", "Purpose", "Effect"],
    tools.map((tool) => [code(tool.name), tool.title, effectOf(tool)]),
  );
}

function typeOf({ type, enum: choices, items }: Property): string {
  if (choices) return choices.map(code).join(", ");
  return items ? `list of ${typeOf(items)}` : type;
}

function toolEntry(tool: Tool): string {
  const { properties = {}, required = [] } = schemasOf(tool).input;
  const lines = Object.entries(properties as Record<string, Property>).map(
    ([name, property]) =>
      `- ${code(name)} (${typeOf(property)}${required.includes(name) ? "; required" : ""}): ${escaped(property.description)}`,
  );
  const toolset = tool.toolset ? ` Toolset: ${code(tool.toolset)}.` : "";
  return [`### ${code(tool.name)}`, escaped(tool.description) + toolset, lines.join("\n")].join("\n\n");
}

export function toolReference({ name, tools, prompts = [], resources = [] }: ServerDefinition): string {
  const others = [
    ...prompts.map((prompt) => `- Prompt ${code(prompt.name)}: ${escaped(prompt.description)}`),
    ...resources.map((resource) => `- Resource ${code(resource.uri)}: ${escaped(resource.description)}`),
  ];
  return [`## ${name}`, others.join("\n"), ...tools.map(toolEntry)].join("\n\n");
}
