import {
  type Finishing,
  type Funds,
  type JobReport,
  PAGE_ROLE,
  type Round,
  type RowResult,
  type Saving,
  totalCost,
  type Workflow,
} from "@longhaul/contracts";
import { withEarlierTakes } from "@longhaul/job-engine";
import { STANDING } from "../rows/reuse.ts";
import { oneByOne, type Packing } from "./member.ts";
import { readPlan } from "./plan.ts";
import { planRest } from "./rest.ts";
import { resultsOf } from "./results.ts";
import { planRetry } from "./retry.ts";
import { copyRow, planRound } from "./reuse.ts";

export interface MediaWorkflow extends Workflow {
  packing: Packing;
}

/**
 * The logic of a group whose rows each yield files. `saveOutputs` writes what it has beside its page and its
 * results table.
 */
export function mediaWorkflow(
  name: string,
  packing: Packing,
  saveOutputs?: (results: readonly RowResult[], context: Finishing) => Promise<void>,
  pageRole = PAGE_ROLE,
): MediaWorkflow {
  const writePage = async (members: readonly JobReport[], context: Saving): Promise<void> => {
    const { savePage } = await import("../page/save.ts");
    const resultsIn = (some: readonly JobReport[]): RowResult[] => resultsOf(context.group, some, packing);
    const results = withEarlierTakes(resultsIn(members), members, resultsIn);
    const parts = [{ results, cost: totalCost(members.map(({ job }) => job)) }];
    await savePage({ parts, role: pageRole, suffix: ".results" }, context);
  };
  return {
    name,
    packing,
    results: (group, members) => resultsOf(group, members, packing),
    keepsPositions: ({ route }) => !packing.batches(route),
    reuse: (_plan, context) => copyRow(context, packing),
    retry: (plan, request, context) => planRetry(readPlan(plan), request, context, packing),

    async refresh(_plan, context) {
      const members: JobReport[] = [];
      for await (const block of context.memberBlocks(context.group)) members.push(...block);
      await writePage(members, context);
    },

    async advance(stored, context) {
      const plan = readPlan(stored);
      const results = resultsOf(context.group, context.members, packing);
      await writePage(context.members, context);
      await saveOutputs?.(results, context);
      const notices = await (await import("./table.ts")).saveTable(plan, results, context);

      const succeeded = results.filter(({ state }) => state === "succeeded").length;
      const released = results.filter((result) => result.released).map(({ row }) => row);
      const options = {
        packing,
        total: results.length,
        claimsAfter: plan.claimsAfter,
        buysUpTo: STANDING.free,
      };
      const withheld = results.filter(({ job, state }) => job.withheld && state === "pending");
      const next = (funds: Funds): Promise<Round> =>
        withheld.length > 0
          ? planRest(withheld, funds, options, context)
          : planRound(released, options, context);
      return {
        tally: { succeeded, failed: results.length - succeeded },
        notices,
        next: withheld.length + released.length > 0 ? next : undefined,
      };
    },
  };
}

/** The workflow for lists of videos, and for any other group that stores no workflow name. */
export const listWorkflow: MediaWorkflow = mediaWorkflow("", oneByOne);
