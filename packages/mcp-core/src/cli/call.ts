import { explain, LonghaulError } from "@longhaul/contracts";
import { LOCAL_OWNER } from "@longhaul/job-engine";
import { z } from "zod";
import type { Command } from "../server-definition.ts";
import { callTool } from "../tools/call.ts";

export const call: Command = {
  name: "call",
  usage: "<tool> '<json>' [--text]",
  summary: "Run one tool, and print its result as JSON or as text",
  options: { text: { type: "boolean" } },
  runner: () => "background",
  run: async ({ positionals: [name, json = "{}"], values, stopped }, runtime) => {
    const tool = runtime.tools.find((candidate) => candidate.name === name);
    if (!tool) {
      throw new LonghaulError(name ? `There is no tool ${name}` : "Name a tool", {
        remedy: `The tools are ${runtime.tools.map((each) => each.name).join(", ")}`,
      });
    }
    const result = await callTool(runtime, tool, parseArguments(json), {
      owner: LOCAL_OWNER,
      signal: stopped,
    });
    const text = result.content.flatMap((block) => (block.type === "text" ? block.text : [])).join("\n");
    if (result.isError) console.error(text);
    else console.log(values.text ? text : JSON.stringify(result.structuredContent, null, 2));
    return result.isError ? 1 : 0;
  },
};

function parseArguments(json: string): Record<string, unknown> {
  try {
    return z.record(z.string(), z.unknown()).parse(JSON.parse(json));
  } catch (error) {
    const cause = error instanceof SyntaxError ? `: ${explain(error)}` : "";
    throw new LonghaulError(`The arguments are not a JSON object${cause}`, {
      remedy: `Write them like '{"name": "value"}'`,
    });
  }
}
