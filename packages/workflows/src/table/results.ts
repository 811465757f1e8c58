import { type Job, type JobReport, merged } from "@longhaul/contracts";
import { oneByOne } from "../media/member.ts";
import { billedUsd, type MediaResult, resultsIn } from "../media/results.ts";
import { factsOf, isCell, type TableFacts } from "./member.ts";

export interface CellResult extends MediaResult {
  member: JobReport;
  facts: TableFacts;
}

/** Each cell's result, by position and in that order. A later round replaces an earlier one. */
export function cellResults(group: Job, members: readonly JobReport[]): Map<number, CellResult> {
  const ordered = members
    .filter(({ job }) => isCell(job))
    .sort(({ job: a }, { job: b }) => a.position - b.position || a.round - b.round);
  const latest = new Map(ordered.map((member) => [member.job.position, member]));
  const results = new Map<number, CellResult>();
  for (const [position, member] of latest) {
    const facts = factsOf(member.job);
    for (const result of resultsIn(group, member, oneByOne))
      results.set(
        position,
        merged(result, { step: member.job.folder, blocked: facts.blocked, member, facts }),
      );
  }
  return results;
}

/** Undefined where the price is unknown. */
export function cellUsd(result: CellResult): number | undefined {
  return result.facts.isOwnBatch && result.state !== "pending" ? result.facts.usd : billedUsd(result);
}
