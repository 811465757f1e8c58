import { explain, LonghaulError, type Spent } from "@longhaul/contracts";
import { excerpt } from "./words.ts";

const EXPLANATION_CHARACTERS = 4_000;

const MONEY: Record<Spent, string> = {
  no: "Nothing was billed.",
  maybe: "It may have been billed.",
  yes: "It has been paid for.",
};

/** What happened, the remedy, whether money may have been spent, and the job's id. */
export function describeFailure(error: unknown): string {
  const { spent = "no", jobId } = error instanceof LonghaulError ? error : {};
  return `${excerpt(explain(error), EXPLANATION_CHARACTERS)} ${MONEY[spent]}${jobId ? ` Job: ${jobId}` : ""}`;
}
