import { jobsResultSchema } from "@longhaul/formatters";
import {
  ARGUMENT,
  cancelTool,
  checkJobs,
  defineTool,
  EFFECTS,
  type JobStyle,
  listTool,
  RETRY_TERMS,
  retryTool,
  statusTool,
  type Tool,
} from "@longhaul/mcp-core";
import { z } from "zod";
import type { Product } from "./product.ts";
import { taskSchema, withTaskFields } from "./results.ts";

/** The tools that follow, list, stop and retry what has been bought. */
export function taskTools({ prefix }: Product): Tool[] {
  const style: JobStyle = {
    id: { name: "task_id", schema: ARGUMENT.id },
    casing: "snake",
    output: taskSchema,
    present: (answer) => withTaskFields(answer, "mcp_task_polling"),
  };
  return [
    statusTool(style, {
      name: `${prefix}_get_task`,
      title: "Check a video task",
      description: `Get the state, cost and saved files of one video task or group, optionally waiting for it to end. Use after generating; for several ids use ${prefix}_get_tasks_batch. Free. A video made elsewhere is saved once it has been waited on.`,
    }),
    defineTool({
      name: `${prefix}_get_tasks_batch`,
      title: "Check many video tasks",
      description: `Get the states and saved files of up to 1,000 video tasks in one call, optionally waiting for all or any to end. Use instead of repeating ${prefix}_get_task; without ids, use ${prefix}_list_tasks. Free.`,
      input: {
        task_ids: ARGUMENT.ids,
        wait_seconds: ARGUMENT.waitSeconds,
        until: ARGUMENT.until,
        cursor: ARGUMENT.cursor,
      },
      output: jobsResultSchema.extend({ count: z.number() }),
      annotations: EFFECTS.readsRemotely,
      async handler({ task_ids, wait_seconds: waitSeconds, until, cursor }, context) {
        const { text, data } = await checkJobs(task_ids, { waitSeconds, until, cursor }, context);
        return { text, data: { ...data, count: data.items.length } };
      },
    }),
    listTool(
      {
        name: `${prefix}_list_tasks`,
        title: "List video tasks",
        description: `List this server's video tasks and groups, newest first, with state, prompt and files. Use to recover a lost id or to see what exists before buying again; for fresh status use ${prefix}_get_tasks_batch. Free.`,
      },
      () => ({ server: `mcp-${prefix}` }),
    ),
    cancelTool(style, {
      name: `${prefix}_cancel_task`,
      title: "Cancel a video task",
      description: `Cancel a video task, or all that is unfinished in a group. Use when the user no longer wants it, or to abandon an unknown task; to only look, use ${prefix}_get_task. Unsent work is dropped free. A video that is rendering stays billed and is saved.`,
    }),
    retryTool(style, {
      name: `${prefix}_retry_task`,
      title: "Retry a group's videos",
      description: `Buy an ended group's failed or cancelled videos again, into the same folder and results table. Use after ${prefix}_get_task shows partial; for one task, generate with a higher take. ${RETRY_TERMS}`,
    }),
  ];
}
