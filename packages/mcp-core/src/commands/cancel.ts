import { LonghaulError } from "@longhaul/contracts";
import { jobTable, lines } from "@longhaul/formatters";
import { operatorDesk } from "../runtime.ts";
import type { Command } from "../server-definition.ts";

export const cancelCommand: Command = {
  name: "cancel",
  usage: "<id>...",
  summary: "Cancel jobs or groups of any server. What has been made is kept",
  runner: () => "here, buying nothing",
  run: async ({ positionals: ids, stopped }, runtime) => {
    if (ids.length === 0)
      throw new LonghaulError("Name a job", { remedy: "`mcp-jobs list` shows their ids" });
    const desk = operatorDesk(runtime, stopped);
    // Every id is looked up first, so that a mistyped one cancels nothing.
    const reports = await Promise.all(ids.map((id) => desk.get(id)));
    await Promise.all(reports.map(({ job }) => desk.cancel(job)));
    const after = await Promise.all(reports.map(({ job }) => desk.get(job.id)));
    console.log(lines(jobTable(after, Date.now())));
    return 0;
  },
};
