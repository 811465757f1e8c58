import { isSettled } from "@longhaul/contracts";
import { jobResultSchema, type Reply } from "@longhaul/formatters";
import type { JobAnswer } from "@longhaul/mcp-core";
import { z } from "zod";

// Agents written for the servers that these replace read `task_id`, `state` and the polling hints.
const polling = z
  .object({
    should_poll: z.boolean(),
    recommended_action: z.enum(["poll", "stop"]),
    terminal_state_reached: z.boolean(),
    is_complete: z.boolean(),
    is_failed: z.boolean(),
  })
  .optional();

const identified = jobResultSchema.extend({ task_id: z.string().optional(), state: z.string().optional() });

export const submissionSchema = identified.extend({
  mcp_async_submission: polling,
  sample_prompts: z.array(z.string()).optional(),
});
export const taskSchema = identified.extend({ mcp_task_polling: polling });

export type SubmissionReply = Reply<z.output<typeof submissionSchema>>;

/** Adds the original servers' fields to a reply about one job. */
export function withTaskFields(
  { text, data, report }: JobAnswer,
  hints: "mcp_async_submission" | "mcp_task_polling",
): Reply<z.output<typeof submissionSchema> & z.output<typeof taskSchema>> {
  if (!report || !data.job) return { text, data };
  const { id, state } = data.job;
  const over = isSettled(report.job);
  const advice: z.output<typeof polling> = {
    should_poll: !over,
    recommended_action: over ? "stop" : "poll",
    terminal_state_reached: over,
    is_complete: state === "succeeded",
    is_failed: over && state !== "succeeded" && state !== "unknown",
  };
  return { text, data: { task_id: id, state, ...data, [hints]: advice } };
}
