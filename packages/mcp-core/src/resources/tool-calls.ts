// The gallery acts through the server's own tools, which each server names in its own way.

import type { Job } from "@longhaul/contracts";
import type { Card, ToolCall } from "@longhaul/gallery";
import type { Runtime } from "../server-definition.ts";
import { NAMES } from "../toolkit/jobs.ts";
import type { Tool } from "../tools/tool.ts";

export function cancelCall(job: Job, { server, tools }: Runtime): Card["cancel"] {
  return callOn(
    job,
    tools.find(({ name }) => name === server.vocabulary.cancelTool),
  );
}

export function redoCall(job: Job, { server, tools }: Runtime): Card["redo"] {
  const tool = tools.find(({ name }) => name === server.vocabulary.retryTool);
  const call = callOn(job, tool);
  const { dryRun, ceiling, unknown } = tool && NAMES.snake.dryRun in tool.input ? NAMES.snake : NAMES.camel;
  return call && { ...call, names: { dryRun, ceiling, unknown } };
}

/** The tool that pages through jobs in a given state. */
export function listToolOf({ tools }: Runtime): string | undefined {
  return tools.find(
    ({ input, annotations }) => annotations.readOnlyHint && "state" in input && "cursor" in input,
  )?.name;
}

/** A tool's first argument is the job's id, whatever that is named. */
function callOn({ id }: Job, tool: Tool | undefined): ToolCall | undefined {
  const [argument] = Object.keys(tool?.input ?? {});
  return tool && argument ? { name: tool.name, arguments: { [argument]: id } } : undefined;
}
