import { endsWait, type JobReport, type Lookup, onlyRow } from "@longhaul/contracts";
import { z } from "zod";
import { adviseOn, adviseWaiting, hostNotices } from "./advice.ts";
import { listJobLines } from "./job-lines.ts";
import { countsSchema, type JobView, jobViewSchema, viewFiles, viewJob, viewJobInFull } from "./job-view.ts";
import { flagNotices, shownNotices } from "./one-job.ts";
import { lines, pageOf, type Reply, type Vocabulary } from "./reply.ts";
import { excerpt, formatCounts, plural } from "./words.ts";

const ID_CHARACTERS = 200;
const FILES_IN_A_LISTING = 3;
const MATCH_CHARACTERS = 80;

/** The result of a tool that is about several jobs. */
export const jobsResultSchema = z.object({
  counts: countsSchema,
  items: z.array(jobViewSchema),
  not_found: z.array(z.string()).optional(),
  unchecked: z.array(z.string()).optional(),
  notices: z.array(z.string()).optional(),
  cursor: z.string().optional(),
  next: z.string(),
});

export type JobsResult = z.output<typeof jobsResultSchema>;

interface Options {
  vocabulary: Vocabulary;
  now: number;
  cursor?: string;
}

/**
 * Statuses in the order asked, with counts for all pages. Ids without a job come first, so that no page hides
 * them.
 */
export function lookupReply(
  lookups: readonly Lookup[],
  { vocabulary, now, cursor }: Options,
): Reply<JobsResult> {
  const reports = lookups.flatMap(({ report }) => report ?? []);
  const jobless = lookups.filter(({ report }) => !report);
  const views = lookups.flatMap(({ asked, report }): JobView[] =>
    report
      ? [
          {
            ...viewJob(report, now),
            ...noticesOf(report),
            provider_id: asked === report.job.id ? undefined : asked,
          },
        ]
      : [],
  );
  const counts = tally([
    ...views.map(({ state }) => state),
    ...jobless.map(({ unchecked }) => (unchecked ? "unchecked" : "not_found")),
  ]);

  const page = pageOf<string | JobView>(
    [...jobless.map(({ asked }) => excerpt(asked, ID_CHARACTERS)), ...views],
    cursor,
  );
  const items = page.items.filter((entry) => typeof entry !== "string");
  const ids = page.items.filter((entry) => typeof entry === "string");
  const uncheckedIds = new Set(
    jobless.filter(({ unchecked }) => unchecked).map(({ asked }) => excerpt(asked, ID_CHARACTERS)),
  );
  const notFound = ids.filter((id) => !uncheckedIds.has(id));
  const unchecked = ids.filter((id) => uncheckedIds.has(id));
  const reason = jobless.find((lookup) => lookup.unchecked)?.unchecked;

  const next = page.cursor
    ? `Call again with the same ids and cursor "${page.cursor}" for the rest of the list.`
    : adviseOnMany(reports, jobless.length, vocabulary);
  return {
    text: lines(
      `${plural(lookups.length, "id")}: ${formatCounts(counts)}.`,
      notFound.length > 0 && `Not found: ${notFound.join(" ")}`,
      unchecked.length > 0 && `Could not be checked: ${unchecked.join(" ")}\n${reason}`,
      listJobLines(items),
      hostNotices(reports),
      next,
    ),
    data: {
      counts,
      items,
      not_found: notFound,
      unchecked: unchecked.length > 0 ? unchecked : undefined,
      notices: shownNotices([...(reason ? [reason] : []), ...hostNotices(reports)]),
      cursor: page.cursor,
      next,
    },
  };
}

/** One page of the ledger, newest first. `more` says whether the ledger has jobs beyond `reports`. */
export function listingReply(
  { reports, total, more }: { reports: readonly JobReport[]; total: number; more: boolean },
  { vocabulary, now }: Options,
): Reply<JobsResult> {
  const page = pageOf(reports.map((report) => listingView(report, now)));
  const cursor = more || page.cursor ? page.items.at(-1)?.id : undefined;
  const counts = { ...tally(page.items.map(({ state }) => state)), total };
  const next = cursor
    ? `Call again with cursor "${cursor}" for older jobs.`
    : total === 0
      ? "Start a job, or list again with a wider filter."
      : `Call ${vocabulary.statusTool} with an id for its details.`;
  const heading =
    total === 0 ? "No jobs." : `${page.items.length} of ${plural(total, "job")}: ${formatCounts(counts)}.`;
  return {
    text: lines(heading, listJobLines(page.items), next),
    data: { counts, items: page.items, cursor, next },
  };
}

function listingView(report: JobReport, now: number): JobView {
  return {
    ...viewJobInFull(report, now),
    ...viewFiles(report, FILES_IN_A_LISTING),
    ...noticesOf(report),
    server: report.job.server,
    matches: viewMatches(report, now),
  };
}

/** The members of a group that a search found, each with its row if it holds just one. */
export function viewMatches({ matches = [] }: JobReport, now: number): JobView[] | undefined {
  const views = matches.map((match): JobView => {
    const { id, label } = match.job;
    const row = onlyRow(match.job);
    return {
      id,
      state: viewJob(match, now).state,
      row: row?.number,
      key: row?.key && excerpt(row.key, MATCH_CHARACTERS),
      label: excerpt(label, MATCH_CHARACTERS),
      ...viewFiles(match, 1),
    };
  });
  return views.length > 0 ? views : undefined;
}

/**
 * A list leaves notices out, except a failed job's, which say what can still be done, such as claiming a refund, and
 * those of results that a model has flagged.
 */
function noticesOf(report: JobReport): Pick<JobView, "notices"> {
  const own = report.job.state === "failed" ? report.job.notices : [];
  const notices = shownNotices([...own, ...flagNotices(report)]);
  return notices ? { notices } : {};
}

function tally(names: readonly string[]): Record<string, number> {
  const counts: Record<string, number> = { total: names.length };
  for (const name of names) counts[name] = (counts[name] ?? 0) + 1;
  return counts;
}

function adviseOnMany(reports: readonly JobReport[], jobless: number, vocabulary: Vocabulary): string {
  const isOpen = ({ job, elsewhere }: JobReport): boolean =>
    !endsWait(job) || (!!elsewhere && job.state === "succeeded");
  if (reports.some(isOpen)) return adviseWaiting(vocabulary, "the unfinished ids");
  const held = reports.find(({ job }) => job.hold);
  if (held) return `For ${held.job.id}: ${adviseOn(held, vocabulary)}`;
  if (jobless === 0 && reports.every(({ job }) => job.state === "succeeded")) return "Use the saved files.";
  const mend = vocabulary.retryTool && reports.some(({ counts }) => counts?.failed);
  const retry = mend ? ` ${vocabulary.retryTool} buys a batch's failed rows again.` : "";
  return `Use the saved files, and tell the user which ids did not succeed; nothing is retried by itself.${retry}`;
}
