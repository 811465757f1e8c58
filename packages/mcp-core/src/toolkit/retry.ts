import type { Terms } from "@longhaul/contracts";
import { excerpt, lines, notFoundReply, plural } from "@longhaul/formatters";
import type { Retried } from "@longhaul/job-engine";
import { z } from "zod";
import { ARGUMENT } from "../jobs/arguments.ts";
import { answerSubmission } from "../jobs/start.ts";
import { answerWith } from "../jobs/status.ts";
import { EFFECTS, type Tool } from "../tools/tool.ts";

import { idIn, type JobStyle, NAMES, type Wording } from "./jobs.ts";

/** What every retry tool's description says about money. */
export const RETRY_TERMS =
  "A repeat buys what failed again, but the very same rows need a higher take. Old files are kept.";

/** `settings` is the argument by which a retry changes its rows' settings, where the server has one. */
export function retryTool(
  style: JobStyle,
  wording: Wording,
  settings?: { name: string; schema: z.ZodType<Record<string, unknown> | undefined> },
): Tool {
  const names = NAMES[style.casing];
  return {
    ...wording,
    input: {
      [style.id.name]: style.id.schema,
      rows: ARGUMENT.rows,
      ...(settings && { [settings.name]: settings.schema }),
      [names.unknown]: ARGUMENT.includeUnknown,
      take: ARGUMENT.take,
      [names.ceiling]: ARGUMENT.maxCostUsd,
      [names.dryRun]: ARGUMENT.dryRun,
      [names.wait]: ARGUMENT.waitSeconds,
    },
    output: style.output.extend({ [names.retried]: z.number().optional() }),
    annotations: EFFECTS.buys,
    async handler(args, context) {
      const { desk } = context;
      const id = await idIn(args, style, desk);
      const [{ report } = { report: undefined }] = await desk.check([id], { providers: [] });
      if (!report) return notFoundReply(id);

      const terms: Terms = {
        take: ARGUMENT.take.parse(args.take),
        maxCostUsd: ARGUMENT.maxCostUsd.parse(args[names.ceiling]),
        dryRun: ARGUMENT.dryRun.parse(args[names.dryRun]),
      };
      const retried = await desk.retry(report.job, {
        ...terms,
        rows: ARGUMENT.rows.parse(args.rows),
        includeUnknown: ARGUMENT.includeUnknown.parse(args[names.unknown]),
        settings: settings?.schema.parse(args[settings.name]),
      });
      const waitSeconds = ARGUMENT.waitSeconds.parse(args[names.wait]);
      const { submission } = retried;
      if (retried.outcome === "resumed") await desk.awaitSettled(report.job, waitSeconds ?? 0);
      const answer = submission
        ? await answerSubmission(submission, terms, context, { waitSeconds })
        : answerWith(await desk.get(report.job.id), context);

      const outcome = describeRetry(retried, names.unknown);
      const notices = [...outcome, ...(answer.data.notices ?? [])];
      const told = { ...answer, data: { ...answer.data, notices } };
      const { text, data } = await style.present(told, "retry", context);
      const count = submission?.outcome === "admitted" ? submission.rows?.toBuy : 0;
      return { text: lines(outcome, text), data: { [names.retried]: answer.report && count, ...data } };
    },
  };
}

function describeRetry(
  { outcome, submission, leftInDoubt, sample = [] }: Retried,
  includeUnknown: string,
): string[] {
  const toBuy = submission?.rows?.toBuy ?? 0;
  const unit = submission?.rows?.steps ? "cell" : "row";
  const rows = sample.map(({ number, key, label }) =>
    [number && `row ${number}`, key && JSON.stringify(excerpt(key, 40)), `(${excerpt(label, 40)})`]
      .filter(Boolean)
      .join(" "),
  );
  const named =
    rows.length > 0 &&
    submission?.outcome !== "repeated" &&
    `The ${toBuy > rows.length ? "first " : ""}${unit}s: ${rows.join(", ")}.`;
  const sent = {
    admitted:
      toBuy > 0
        ? `Sending ${plural(toBuy, unit)} again.`
        : "Nothing was sent again: other orders hold these rows.",
    repeated: `Nothing was sent: this retry was made before. take ${submission?.nextTake} buys it again.`,
    quoted: undefined,
    held: "Nothing was sent: this was a dry run. It is held, and its note has the price of the rest.",
    resumed: "It was held, and goes on.",
    unfinished: "Nothing was sent: the batch has not ended.",
    nothing_to_retry: "Nothing was sent again.",
    submitted: undefined,
  }[submission?.outcome ?? outcome];
  const skipped =
    leftInDoubt > 0 &&
    `Skipped: ${plural(leftInDoubt, unit)} that may have been billed, which ${includeUnknown} sends too.`;
  return [sent, skipped, named].filter((sentence) => typeof sentence === "string");
}
