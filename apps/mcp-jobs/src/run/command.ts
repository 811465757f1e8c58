import type { Command } from "@longhaul/mcp-core";

export const runCommand: Command = {
  name: "run",
  usage: "<file> [--dry-run]",
  summary: "Run the table in a JSON or YAML file of run_table's arguments, and wait for it",
  options: { "dry-run": { type: "boolean" } },
  runner: () => "background",
  run: async (input, runtime) => (await import("./run-file.ts")).runFile(input, runtime),
};
