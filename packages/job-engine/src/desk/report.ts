import type { Job, JobReport, RowResult } from "@longhaul/contracts";
import { CONTACT_SHEET_ROLE, isSettled, PAGE_ROLE, TABLE_ROLE, totalCost } from "@longhaul/contracts";
import pTimeout from "p-timeout";
import type { Dependencies } from "../dependencies.ts";
import type { FileStore } from "../files/store.ts";
import { countRows, countUnits, currentMembers, inItsGroup } from "../job/group.ts";
import { workflowOf } from "../workspace.ts";
import { reportPurchase } from "./report-purchase.ts";
import { whatHoldsUp } from "./waiting.ts";

/** A cancel makes two reports and waits between them, and must still answer in time. */
const STORE_PATIENCE_MS = 5_000;
/** Stands in for a store that does not answer, and assumes that every saved file exists. */
const AS_SAVED: Pick<FileStore, "stat"> = { stat: async () => ({ bytes: 0, modifiedAt: 0 }) };

/** Builds a job's report. If the store does not answer, files are listed as the ledger recorded them. */
export async function report(job: Job, deps: Dependencies): Promise<JobReport> {
  const stored = job.kind === "group" ? await deps.ledger.members(job.id) : [];
  const everyMember = stored.map((member) => inItsGroup(member, job));
  const workflow = job.kind === "group" ? workflowOf(job, deps) : undefined;
  const current = workflow?.results
    ? everyMember
    : currentMembers(everyMember.map((member) => ({ job: member })))
        .map((member) => member.job)
        // Each round carries on the rows that the one before withheld.
        .filter(({ withheld, round }) => !withheld || round === job.round);
  const withStore = (store: Pick<FileStore, "stat">): Promise<[JobReport, ...JobReport[]]> =>
    Promise.all([
      reportWithLinks(job, deps, store),
      ...current.map((each) => reportWithLinks(each, deps, store)),
    ]);
  const checked = await pTimeout(withStore(deps.store), { milliseconds: STORE_PATIENCE_MS }).catch(
    () => undefined,
  );
  const [own, ...members] = checked ?? (await withStore(AS_SAVED));

  const whole = {
    ...own,
    waiting: await whatHoldsUp([job, ...current.filter(({ withheld }) => !withheld)], deps),
    needsHost: isSettled(job) ? undefined : deps.whyHostIsNeeded(),
    filesUnchecked: !checked || undefined,
  };
  if (job.kind !== "group") return whole;
  const rows = workflow?.results?.(job, members);
  const byId = new Map(members.map((member) => [member.job.id, member]));
  // Callers take a contact sheet among `files` to mean that the batch has been through its rows.
  const unlisted = [TABLE_ROLE, PAGE_ROLE, ...(job.tally ? [] : [CONTACT_SHEET_ROLE])];
  return {
    ...whole,
    files: own.files.filter(({ role }) => !unlisted.includes(role)),
    table: own.files.find(({ role }) => role === TABLE_ROLE),
    page: own.files.find(({ role }) => role === PAGE_ROLE || role === CONTACT_SHEET_ROLE),
    cost: totalCost(everyMember),
    lacks: members.find(({ lacks }) => lacks)?.lacks,
    members: rows?.map((row) => reportRow(row, byId.get(row.job.id))) ?? members,
    rows,
    counts: rows ? countRows(rows) : countUnits(job, current),
  };
}

async function reportWithLinks(
  job: Job,
  deps: Dependencies,
  store: Pick<FileStore, "stat">,
): Promise<JobReport> {
  const plain = await reportPurchase(job, deps, store);
  const files = plain.files.map(async (file) => ({ ...file, link: await deps.links.to(file.path) }));
  return { ...plain, files: await Promise.all(files) };
}

/** A row in the shape of a member, since one purchase may hold many rows that ended differently. */
function reportRow(
  { job, state, error, files, deletedFiles, cost }: RowResult,
  member: JobReport | undefined,
): JobReport {
  const shown = state === "pending" || job.state === "expired" ? job.state : state;
  return { ...member, job: { ...job, state: shown, error }, files, deletedFiles, cost };
}
