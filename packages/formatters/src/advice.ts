import { absorbsRepeat, centsUp, endsWait, type JobReport } from "@longhaul/contracts";
import type { Vocabulary } from "./reply.ts";

const TIME_TO_FOLLOW_ADVICE_MS = 60 * 60_000;

export function adviseWaiting({ statusTool, waitArgument }: Vocabulary, what: string): string {
  return `Call ${statusTool} with ${what} and ${waitArgument} 45, again until it has ended; results are saved without being asked for.`;
}

/** For unfinished work that no background runner has. */
export function hostNotices(reports: readonly JobReport[]): string[] {
  const why = reports.find(({ needsHost }) => needsHost)?.needsHost;
  return why
    ? [`The host must stay open until the work has ended, or \`mcp-jobs worker\` must run. ${why}.`]
    : [];
}

/** A job is repeated free of charge only for a day, so advice to repeat it holds only well within that. */
export function isRepeatFree({ job }: JobReport, now = Date.now()): boolean {
  return absorbsRepeat(job, 0, now + TIME_TO_FOLLOW_ADVICE_MS);
}

/** One sentence on what to do about a job. */
export function adviseOn(report: JobReport, vocabulary: Vocabulary, nextTake?: number): string {
  const { job, counts, elsewhere } = report;
  const { cancelTool, retryTool } = vocabulary;
  const another = nextTake ? `take ${nextTake}` : "a higher take";
  const saved = [report, ...(report.members ?? report.steps?.flatMap((step) => step.firstSaved) ?? [])].some(
    ({ files }) => files.length > 0,
  );

  if (job.hold?.needsUsd !== undefined || report.waiting?.cause === "budget") {
    return "Tell the user that it is held by a spending limit. It goes on by itself when there is room, and lapses unbilled after three days without any; or else cancel it.";
  }
  if (job.hold) {
    const again = retryTool ? `call ${retryTool}` : "repeat the request";
    const needed = job.hold.ceilingUsd
      ? ` (${centsUp(job.hold.ceilingUsd)} for all of it, counting what is spent)`
      : "";
    return `Nothing more is bought until the user agrees: then ${again}, with a higher cost limit${needed}, or else cancel it.`;
  }
  if (job.attention) return job.attention;
  if (job.state === "awaiting_payment")
    return `Have the user pay the invoice, then call ${vocabulary.statusTool}; the job starts by itself once paid.`;
  if (report.lacks?.reason === "key") {
    return `Tell the user that it cannot go on until ${report.lacks.variables[0]} is the key that admitted it; otherwise it can only be cancelled.`;
  }
  if (report.waiting?.cause === "storage" || report.waiting?.cause === "space") {
    return `Tell the user that results cannot be saved in ${job.destinations.at(-1)?.folder}; it goes on by itself once they can, or repeat the request with another folder.`;
  }
  if (!endsWait(job) || (elsewhere && job.state === "succeeded")) return adviseWaiting(vocabulary, job.id);
  if (job.state === "unknown") {
    const abandon = cancelTool ? `abandon it with ${cancelTool} or ` : "";
    return `Check the provider's billing page, then ${abandon}buy another with ${another}.`;
  }
  if (job.state === "succeeded") {
    // A repeat has just tried to fetch them, so repeating again would only loop.
    if (!saved && nextTake) return `Its files are gone for good; buy another with ${another}.`;
    if (!saved && !isRepeatFree(report))
      return "Its files are no longer where they were saved, so look for them first. The same request now buys them again.";
    if (!saved)
      return `Its files are gone; repeat the request to fetch them again, or buy another with ${another}.`;
    return nextTake ? `Use the saved files, or buy another with ${another}.` : "Use the saved files.";
  }
  if (job.state === "cancelled" || counts?.cancelled) {
    const again = counts && retryTool ? `call ${retryTool} for the rest` : "submit it again";
    return `It was cancelled${saved ? ", and what had been made is saved" : ""}; ${again} only if the user asks.`;
  }
  if (counts?.unknown) {
    const remedy = retryTool ? `call ${retryTool} with the unknown ones included` : "submit them again";
    const rest =
      counts.failed && retryTool ? " A plain retry sends the failed ones that do not need them." : "";
    return `${counts.unknown} may have been billed, and a plain retry or repeat skips them. Have the user check the provider's billing page; only then ${remedy}.${rest}`;
  }
  const keep = counts?.succeeded ? "Keep what was saved, and " : "Read the errors, then ";
  const again = nextTake && job.round > 0 ? ` with ${another}` : "";
  if (counts && retryTool) return `${keep}call ${retryTool}${again} to send only what is missing.`;
  if (counts?.succeeded) return `${keep}submit only the missing ones again.`;
  const mayBeBilled = job.billed || job.billedRound !== undefined;
  return mayBeBilled
    ? `Nothing is retried by itself; change the request, or buy it again with ${another}.`
    : "Nothing was billed; put the cause right and submit it again.";
}
