import { isSettled, LonghaulError } from "@longhaul/contracts";
import { jobTable, lines } from "@longhaul/formatters";
import { operatorDesk } from "../runtime.ts";
import type { Command } from "../server-definition.ts";
import { OWNER_USAGE, ownerIn, TEXT_FLAG } from "./flags.ts";

export const cancelCommand: Command = {
  name: "cancel",
  usage: `<id>... ${OWNER_USAGE}`,
  summary: "Cancel jobs or groups of any server. What has been made is kept",
  options: { owner: TEXT_FLAG },
  runner: () => "here, buying nothing",
  run: async ({ positionals: ids, values, stopped }, runtime) => {
    if (ids.length === 0)
      throw new LonghaulError("Name a job", { remedy: "`mcp-jobs list` shows their ids" });
    const desk = operatorDesk(runtime, stopped, ownerIn(values));
    // Every id is looked up first, so that a mistyped one cancels nothing.
    const reports = await Promise.all(ids.map((id) => desk.get(id)));
    await Promise.all(reports.map(({ job }) => desk.cancel(job)));
    const after = await Promise.all(reports.map(({ job }) => desk.get(job.id)));
    const goingOn = after.filter(({ job }) => !isSettled(job));
    console.log(
      lines(
        jobTable(after, Date.now()),
        goingOn.map(
          ({ job }) => `${job.id} has not stopped yet. What its provider finishes is billed, and saved.`,
        ),
      ),
    );
    return 0;
  },
};
