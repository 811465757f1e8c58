import { JOB_STATES, PROJECT_CHARACTERS, type Terms } from "@longhaul/contracts";
import { z } from "zod";

export const LONGEST_WAIT_SECONDS = 45;
export const MOST_IDS = 1_000;

/** Arguments that mean the same on every server. Each server names them in its own casing. */
export const ARGUMENT = {
  take: z.int().min(1).optional().describe("Default 1. Raise it to buy the same request again."),
  maxCostUsd: z.number().min(0).optional().describe("The most that the user agreed to spend."),
  dryRun: z.boolean().optional().describe("Check and price it without buying."),
  outputDir: z.string().optional().describe("Folder for the results."),
  waitSeconds: z
    .number()
    .min(0)
    .max(LONGEST_WAIT_SECONDS)
    .optional()
    .describe("How long to wait. Default 0."),
  until: z
    .enum(["all", "any"])
    .optional()
    .describe("End the wait when all have ended (default), or any one."),
  cursor: z.string().max(100).optional().describe("From the previous page."),
  id: z.string().min(1).describe("A job's or group's id, or the provider's own."),
  ids: z
    .array(z.string())
    .min(1)
    .max(MOST_IDS)
    .describe("Ids of jobs or groups, ours or the provider's, in any mix."),
  project: z.string().trim().max(PROJECT_CHARACTERS).optional().describe("A name to total it under."),
  includeRequest: z.boolean().optional().describe("Add its prompt, settings, seed and inputs."),
  state: z.enum(JOB_STATES).optional().describe("failed also finds batches with failures."),
  text: z.string().max(200).optional().describe("Part of any prompt, key, file name or model."),
  limit: z.int().min(1).max(100).optional().describe("Jobs on a page. Default 20."),
  headerRow: z.int().min(0).optional().describe("From 1, or 0 for none. Default: found."),
  includeHidden: z.boolean().optional().describe("Send hidden rows and columns too."),
  reuse: z.boolean().optional().describe("False pays again for rows bought before."),
  rows: z
    .array(z.string())
    .min(1)
    .max(MOST_IDS)
    .optional()
    .describe(
      "Keys or numbers (1 is below the header), redone even if they succeeded. Default: all without a result.",
    ),
  includeUnknown: z.boolean().optional().describe("Also resend unknown rows, which may have been billed."),
};

/** How past jobs are picked, for a list, a total or an export. */
export const HISTORY = {
  project: ARGUMENT.project.describe("Only this project's."),
  since: z.string().optional().describe("From this local date, such as 2026-11 or 2026-11-30."),
  until: z.string().optional().describe("Up to the end of this date."),
};

export type HistoryArguments = z.output<z.ZodObject<typeof HISTORY>>;

/** The terms of a purchase, from a server that names its arguments in snake case. */
export function snakeCaseTerms(args: {
  project?: string;
  take?: number;
  max_cost_usd?: number;
  dry_run?: boolean;
  output_dir?: string;
}): Terms {
  return {
    project: args.project,
    take: args.take,
    maxCostUsd: args.max_cost_usd,
    dryRun: args.dry_run,
    folder: args.output_dir,
  };
}
