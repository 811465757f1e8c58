import { JOB_STATES, PROJECT_CHARACTERS } from "@longhaul/contracts";
import { z } from "zod";

export const LONGEST_WAIT_SECONDS = 45;
export const MOST_IDS = 1_000;

/** Arguments that mean the same on every server. Each server names them in its own casing. */
export const ARGUMENT = {
  take: z
    .int()
    .min(1)
    .optional()
    .describe("Default 1. The same request with the same take is the same job; a higher take buys another."),
  maxCostUsd: z
    .number()
    .min(0)
    .optional()
    .describe(
      "Most the user agreed to spend; what does not fit is held. Needed above the consent threshold, and for unpriced work under a cap.",
    ),
  dryRun: z.boolean().optional().describe("Check and price the request without buying it."),
  outputDir: z
    .string()
    .optional()
    .describe("Folder for the results. A relative path starts at the output folder."),
  waitSeconds: z
    .number()
    .min(0)
    .max(LONGEST_WAIT_SECONDS)
    .optional()
    .describe("Wait up to this long for the result. Default 0, at most 45."),
  until: z
    .enum(["all", "any"])
    .optional()
    .describe("End the wait when all have ended (default), or any one."),
  cursor: z.string().max(100).optional().describe("From the previous reply, for its next page."),
  id: z.string().min(1).describe("A job's or group's id, or the provider's own."),
  ids: z
    .array(z.string())
    .min(1)
    .max(MOST_IDS)
    .describe("Ids of jobs or groups, ours or the provider's, in any mix."),
  project: z.string().trim().max(PROJECT_CHARACTERS).optional().describe("A name to list and total it by."),
  includeRequest: z
    .boolean()
    .optional()
    .describe("Add its whole request: prompt, settings, seed and inputs."),
  state: z
    .enum(JOB_STATES)
    .optional()
    .describe("Only jobs in this state. failed finds batches with failures too."),
  text: z.string().max(200).optional().describe("Part of a prompt, key, file name or model, of any row too."),
  limit: z.int().min(1).max(100).optional().describe("Jobs on a page. Default 20."),
  headerRow: z.int().min(0).optional().describe("From 1, or 0 for none. Default: found."),
  includeHidden: z.boolean().optional().describe("Send hidden rows and columns too."),
  reuse: z
    .boolean()
    .optional()
    .describe("Default true: rows that were bought before are free. False buys all afresh."),
  rows: z
    .array(z.string())
    .min(1)
    .max(MOST_IDS)
    .optional()
    .describe(
      "Only these rows, even if they succeeded: keys, or else numbers, where 1 is the first below the header. Default: all without a result.",
    ),
  includeUnknown: z
    .boolean()
    .optional()
    .describe("Also send again what is unknown, which may already have been billed."),
};

/** How past jobs are picked, for a list, a total or an export. */
export const HISTORY = {
  project: ARGUMENT.project.describe("Only this project's."),
  since: z.string().optional().describe("From this local date, such as 2026-11 or 2026-11-30."),
  until: z.string().optional().describe("Up to the end of this date."),
};

export type HistoryArguments = z.output<z.ZodObject<typeof HISTORY>>;
