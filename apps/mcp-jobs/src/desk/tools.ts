import { GROUPINGS } from "@longhaul/contracts";
import { jobResultSchema, jobsResultSchema, spendingSchema } from "@longhaul/formatters";
import {
  ARGUMENT,
  answerWith,
  cancelTool,
  checkJobs,
  defineTool,
  describeSpending,
  EFFECTS,
  HISTORY,
  historyFilter,
  type JobStyle,
  listTool,
  RETRY_TERMS,
  retryTool,
  type Tool,
  unfinishedJobs,
} from "@longhaul/mcp-core";
import { unspentPayment } from "@longhaul/sats4ai-tools";
import { z } from "zod";
import { serverNamed } from "../servers.ts";

const toolset = "desk";
const hours = z.number().min(0).max(100_000).optional();

/** In no toolset, so that it is always served: it is how the jobs of `models` are followed. */
const check = defineTool({
  name: "check_jobs",
  title: "Check or wait for jobs",
  description:
    "Report the state, cost and saved files of many jobs in one call, from any Longhaul server, and optionally wait for them. Use it after submitting, instead of polling one by one; use list_jobs to find an id, and check_job_status to see a Sats4AI invoice again. Free. A wait that runs out leaves the jobs running.",
  input: {
    ids: ARGUMENT.ids
      .optional()
      .describe("Ids of jobs or groups, ours or the provider's, in any mix. Default: every unfinished job."),
    waitSeconds: ARGUMENT.waitSeconds,
    until: ARGUMENT.until,
    includeRequest: ARGUMENT.includeRequest,
    cursor: ARGUMENT.cursor,
  },
  output: jobsResultSchema,
  annotations: EFFECTS.readsRemotely,
  handler: async ({ ids, ...options }, context) => {
    const asked = ids ?? (await unfinishedJobs(context.desk)).map(({ job }) => job.id);
    if (asked.length > 0) return checkJobs(asked, options, context);
    const next = "No job is unfinished; call list_jobs for those that have ended.";
    return { text: next, data: { counts: { total: 0 }, items: [], next } };
  },
});

const list = listTool(
  {
    name: "list_jobs",
    title: "List jobs",
    toolset,
    description:
      "List the jobs of every Longhaul server, newest first, with their states, costs and first files. Use it to find a job whose id is lost, or to see what ran while you were away; use check_jobs for a fresh status or to wait. Free.",
  },
  ({ server, maxAgeHours, ...history }) => ({
    server: serverNamed(server),
    ...historyFilter(history, maxAgeHours),
  }),
  {
    ...HISTORY,
    server: z
      .string()
      .max(100)
      .optional()
      .describe("Only jobs made through this server, such as mcp-hailuo."),
    maxAgeHours: hours.describe("Only jobs made within this many hours; 0.5 is thirty minutes."),
  },
);

const style: JobStyle = {
  id: { name: "id", schema: ARGUMENT.id },
  casing: "camel",
  output: jobResultSchema,
  async present(answer, action, context) {
    const job = answer.report?.job;
    const notice = action === "cancel" && job && unspentPayment(job);
    if (!notice) return answer;
    await context.desk.amend(job, { notices: [notice] });
    return answerWith(await context.desk.get(job.id), context);
  },
};

const cancel = cancelTool(style, {
  name: "cancel_job",
  title: "Cancel a job",
  toolset,
  description:
    "Stop a job or a whole batch from any Longhaul server, or abandon one whose outcome is unknown. Use it only when the user no longer wants the result; to stop waiting, just stop calling check_jobs. Unsent work costs nothing. Work under way may still be billed and saved. No file is deleted.",
});

const retry = retryTool(style, {
  name: "retry_job",
  title: "Retry a batch's rows",
  toolset,
  description: `Buy the failed or cancelled rows of an ended batch again, from any Longhaul server whose key this one has. Use it when check_jobs shows partial; for a single job, submit it with a higher take. ${RETRY_TERMS}`,
});

const spending = defineTool({
  name: "get_spending",
  title: "Get spending and budget",
  toolset,
  description:
    "Total what all Longhaul servers have spent or reserved, by server and provider, and say how much of the daily cap is left. Use it before a large purchase or after a refusal over the cap; use list_jobs for the cost of each job. Free. Dollars may be estimates, and sats are outside the cap. No tool can raise the budget.",
  input: {
    hours: hours.describe(
      "How far back to total. Default 24, which the cap covers; for a project, all time.",
    ),
    ...HISTORY,
    groupBy: z.enum(GROUPINGS).optional().describe("Also give a total for each."),
  },
  output: spendingSchema,
  annotations: EFFECTS.readsLocally,
  handler: ({ hours, ...options }, { desk }) => describeSpending(desk, hours, options),
});

export const deskTools: readonly Tool[] = [check, list, cancel, retry, spending];
