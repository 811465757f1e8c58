import type { CheckOptions } from "@longhaul/job-engine";
import { ARGUMENT, checkJob, defineTool, EFFECTS, LONGEST_WAIT_SECONDS, type Tool } from "@longhaul/mcp-core";
import { JOB_TYPES, sats4ai } from "@longhaul/providers/sats4ai";
import { replySchema, sats4aiReply, withSats4aiVocabulary } from "@longhaul/sats4ai-tools";
import { z } from "zod";

/** The three differ only in how long they wait, and in whether they save work made elsewhere. */
function statusTool(
  wording: Pick<Tool, "name" | "title" | "description">,
  { waitSeconds: usualWait = 0, adopt }: CheckOptions,
): Tool {
  return defineTool({
    ...wording,
    toolset: "sats4ai",
    input: {
      requestId: z
        .string()
        .min(1)
        .describe("From the tool that started the job. Sats4AI's own id works too."),
      jobType: z
        .enum(JOB_TYPES)
        .optional()
        .describe("Needed only for a job that was not started through this server."),
      waitSeconds: ARGUMENT.waitSeconds.describe(`How long to wait. Default ${usualWait}.`),
    },
    output: replySchema,
    annotations: EFFECTS.readsRemotely,
    handler: async ({ requestId, jobType, waitSeconds = usualWait }, context) => {
      const options = { providers: [sats4ai], hint: jobType, waitSeconds, adopt };
      const answer = await checkJob(requestId, options, withSats4aiVocabulary(context));
      if (answer.report || jobType) return sats4aiReply(answer);
      const next = "Check the id; for a job that was started elsewhere, give its jobType too.";
      return {
        text: `Not found: the ledger has no job ${answer.data.not_found}.\n${next}`,
        data: { ...answer.data, next },
      };
    },
  });
}

export const statusTools: readonly Tool[] = [
  statusTool(
    {
      name: "check_job_status",
      title: "Check a Sats4AI job",
      description:
        "Say at once whether one Sats4AI job is queued, processing, completed or failed. An unpaid job shows its invoice again, and a failed one its refund link. Use await_result to wait for the end, and check_jobs for several jobs. Free. A job started elsewhere is not saved.",
    },
    {},
  ),
  statusTool(
    {
      name: "get_job_result",
      title: "Get a Sats4AI job's files",
      description:
        "Give the paths of a completed Sats4AI job's saved files, with an excerpt of any transcript. Use it once check_job_status says completed, also for a job that was started elsewhere; use await_result while it is running. Free.",
    },
    { adopt: true },
  ),
  statusTool(
    {
      name: "await_result",
      title: "Wait for a Sats4AI job",
      description:
        "Wait up to 45 seconds for one Sats4AI job to be paid and to end, then give its status and saved files together. Use it after showing the user an invoice, and again until the job has ended; use check_job_status for an answer at once, and check_jobs to wait for several. Free.",
    },
    { waitSeconds: LONGEST_WAIT_SECONDS, adopt: true },
  ),
];
