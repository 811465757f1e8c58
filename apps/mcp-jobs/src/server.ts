import type { ServerDefinition } from "@longhaul/mcp-core";
import manifest from "../package.json" with { type: "json" };
import { deskTools } from "./desk/tools.ts";
import { budget } from "./terminal/budget.ts";
import { list } from "./terminal/list.ts";
import { watch } from "./terminal/watch.ts";
import { worker } from "./terminal/worker.ts";

export const server: ServerDefinition = {
  name: "mcp-jobs",
  title: "Longhaul Jobs",
  version: manifest.version,
  description: manifest.description,
  instructions:
    "check_jobs, list_jobs, cancel_job and get_spending cover the jobs of every Longhaul server. Results are saved to disk by themselves.",
  vocabulary: { statusTool: "check_jobs", waitArgument: "waitSeconds", cancelTool: "cancel_job" },
  providers: [],
  tools: deskTools,
  commands: [list, watch, worker, budget],
  startFakes: async () => [],
};
