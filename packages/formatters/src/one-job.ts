import type { Cost, JobReport, RowPlan, RowResult, Submission } from "@longhaul/contracts";
import { formatUsd } from "@longhaul/contracts";
import { z } from "zod";
import { adviseOn, hostNotices } from "./advice.ts";
import { describeJob, listJobLines } from "./job-lines.ts";
import { costSchema, type JobView, jobViewSchema, purchasesIn, viewJob, viewJobInFull } from "./job-view.ts";
import { lines, pageOfViews, type Reply, type Vocabulary } from "./reply.ts";
import { describeStepPlans, viewStepPlans } from "./steps.ts";
import { excerpt, formatCost, plural } from "./words.ts";

const KEY_CHARACTERS = 100;
const NOTICES_SHOWN = 8;
const NOTICE_CHARACTERS = 400;
/** The job's own files come first, and take their share of the reply. */
const MEMBER_CHARACTERS = 10_000;

const RESUMED = "It was held, and goes on under this call's limits.";
const UNPRICED = "Price unknown: it is missing from the spending totals unless the provider reports it.";

/** The result of a tool that is about one job or group. A dry run has a `quote` and no `job`. */
export const jobResultSchema = z.object({
  job: jobViewSchema.optional(),
  items: z.array(jobViewSchema).optional(),
  cursor: z.string().optional(),
  not_found: z.array(z.string()).optional(),
  repeated: z.boolean().optional(),
  next_take: z.number().optional(),
  quote: z
    .object({
      model: z.string(),
      units: z.number(),
      cost: costSchema.optional(),
      worst_usd: z.number().optional(),
    })
    .optional(),
  rows: z.record(z.string(), z.number()).optional(),
  notices: z.array(z.string()).optional(),
  next: z.string(),
});

/** The schema leaves out what few quotes have, since every tool of every server would have to list it. */
export type JobResult = z.output<typeof jobResultSchema> & {
  job?: JobView;
  quote?: { steps?: ReturnType<typeof viewStepPlans>; refused?: boolean };
};

export interface JobReplyOptions {
  vocabulary: Vocabulary;
  now: number;
  /** Given when the reply answers a submit. */
  submission?: Submission;
  /** Pages through a group's members. */
  cursor?: string;
}

export function jobReply(report: JobReport, options: JobReplyOptions): Reply<JobResult> {
  const { vocabulary, now, submission } = options;
  const { members = [], rows } = report;
  const job = viewJobInFull(report, now);
  const repeated = submission?.outcome === "repeated";
  const page = pageOfViews(members, (member, at) => ({ ...viewJob(member, now), ...nameOf(rows?.[at]) }), {
    cursor: options.cursor,
    room: report.request ? MEMBER_CHARACTERS / 2 : MEMBER_CHARACTERS,
  });
  const notices = shownNotices([
    ...hostNotices([report]),
    ...(submission?.resumed ? [RESUMED] : []),
    ...(submission?.notices ?? []),
    ...flagNotices(report),
    ...report.job.notices,
    ...members
      .filter(({ job }) => job.notices.length > 0 && !job.facts.flagged)
      .flatMap(({ job }) => job.notices),
    ...(submission && report.cost?.basis === "unknown" ? [UNPRICED] : []),
  ]);
  const next = adviseOn(report, vocabulary, repeated ? submission.nextTake : undefined);

  // The text already has every path of a small group, and the counts say how many were cancelled.
  const listed = page.items.filter(({ state }) =>
    state === "succeeded" ? job.more_files : state !== "cancelled",
  );
  return {
    text: lines(
      describeJob(job),

      repeated &&
        !submission.resumed &&
        `Repeated: this request was made before, so nothing new was bought. take ${submission.nextTake} buys another.`,
      describeRows(submission?.rows),
      listJobLines(listed),
      page.cursor && `More members: call ${vocabulary.statusTool} with cursor "${page.cursor}".`,
      notices,
      next,
    ),
    data: {
      job,
      items: report.members && page.items,
      cursor: page.cursor,
      repeated: repeated || undefined,
      next_take: submission?.nextTake,
      rows: viewRows(submission?.rows),
      notices,
      next,
    },
  };
}

/** The answer to a dry run. */
export function quoteReply({ job, rows, objection, worstUsd, ...submission }: Submission): Reply<JobResult> {
  const units = rows?.toBuy ?? job.units;
  const cost: Cost | undefined = units === 0 ? { usd: 0, basis: "reported" } : submission.cost;
  const notices = shownNotices([...(objection ? [objection] : []), ...job.notices]);
  const next = objection
    ? "Nothing was bought, and the purchase would be refused as it stands; follow the first notice."
    : "Nothing was bought; make the same call without the dry run to buy it.";
  const total = cost?.usd === undefined ? "" : " in all";
  const worst = worstUsd === undefined ? "" : `, and ${formatUsd(worstUsd)} at worst`;
  return {
    text: lines(
      `Dry run: ${rows?.steps ? plural(units, "request") : `${units} × ${job.model}`}, ${formatCost(cost ?? { basis: "unknown" })}${total}${worst}.`,
      describeStepPlans(rows?.steps),
      describeRows(rows),
      notices,
      next,
    ),
    data: {
      quote: {
        model: job.model,
        units,
        cost,
        worst_usd: worstUsd,
        steps: viewStepPlans(rows?.steps),
        refused: objection ? true : undefined,
      },
      rows: viewRows(rows),
      notices,
      next,
    },
  };
}

/** A row gets its number once it has an outcome, which keeps a page of unfinished ones short. */
function nameOf(row: RowResult | undefined): { row?: number; key?: string } {
  return {
    row: row?.state === "pending" ? undefined : row?.number,
    key: row?.key && excerpt(row.key, KEY_CHARACTERS),
  };
}

function viewRows(rows: RowPlan | undefined): Record<string, number> | undefined {
  return rows && { to_buy: rows.toBuy, reused: rows.reused, skipped: rows.skipped, blocked: rows.blocked };
}

/** Returns undefined if every row is bought, since that is what a reader assumes. */
function describeRows(rows: RowPlan | undefined): string | undefined {
  if (!rows || rows.reused + rows.skipped + rows.blocked === 0) return undefined;
  const { toBuy, reused, skipped, blocked } = rows;
  const rest =
    blocked > 0
      ? ` ${blocked} more failed or are in doubt in an earlier order, and only a retry buys them.`
      : "";
  return `${rows.steps ? "Cells" : "Rows"}: ${toBuy} to buy, ${reused} reused free of charge, ${skipped} skipped.${rest}`;
}

/** The reply for an id that neither the ledger nor a provider knows. */
export function notFoundReply(id: string): Reply<JobResult> {
  const shown = excerpt(id, 200);
  const next = "Check the id, or list the jobs to find it.";
  return {
    text: lines(`Not found: neither the ledger nor a configured provider knows ${shown}.`, next),
    data: { not_found: [shown], next },
  };
}

/** What models have said of their own results, such as that a picture was blanked. A table's results list the rest. */
export function flagNotices(report: JobReport): string[] {
  const flagged = purchasesIn(report).filter(({ job }) => job.facts.flagged);
  return flagged.flatMap(({ job: { rows: [row] = [], folder: step, notices } }) =>
    notices.map((notice) => (row ? `Row ${row.number}${step ? `, ${step}` : ""}: ${notice}` : notice)),
  );
}

export function shownNotices(notices: readonly string[]): string[] | undefined {
  const distinct = [...new Set(notices)].map((notice) => excerpt(notice, NOTICE_CHARACTERS));
  if (distinct.length <= NOTICES_SHOWN) return distinct.length > 0 ? distinct : undefined;
  return [...distinct.slice(0, NOTICES_SHOWN), `…and ${distinct.length - NOTICES_SHOWN} more notices.`];
}
