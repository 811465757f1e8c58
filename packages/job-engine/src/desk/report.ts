import type { Counts, Job, JobReport } from "@longhaul/contracts";
import { CONTACT_SHEET_ROLE, isSettled, PAGE_ROLE, sumCosts, TABLE_ROLE } from "@longhaul/contracts";
import { sumBy } from "es-toolkit";
import type { Dependencies } from "../dependencies.ts";
import { fileSetOf, Presence, storeLacking } from "../files/presence.ts";
import { countUnits, inItsGroup, sumCounts } from "../job/group.ts";
import { samplesOf } from "../job/samples.ts";
import { mergeStepReports } from "../job/step-reports.ts";
import { workflowOf } from "../workspace.ts";
import type { DeskContext } from "./caller.ts";
import { type Digest, digestsOf } from "./digests.ts";
import { reportWithLinks } from "./report-purchase.ts";
import { whatHoldsUp, whatIsLacking } from "./waiting.ts";

/** A cancel makes two reports and waits between them, and must still answer in time. */
const STORE_PATIENCE_MS = 5_000;

/** Builds a job's report. If the store does not answer, files are listed as the ledger recorded them. */
export async function report(job: Job, { deps, caller }: DeskContext): Promise<JobReport> {
  const made = await makeReport(job, deps);
  caller.onReport?.(made);
  return made;
}

async function makeReport(job: Job, deps: Dependencies): Promise<JobReport> {
  const presence = new Presence(deps.store, STORE_PATIENCE_MS);
  const missing = await presence.missing(fileSetOf(job.files));
  const own = await reportWithLinks(job, deps, storeLacking(missing));
  const digests = job.kind === "group" ? await digestsOf(job, deps, presence) : [];
  const samples = samplesIn(digests).map((member) => inItsGroup(member, job));
  const whole = {
    ...own,
    waiting: await whatHoldsUp([job, ...samples.filter(({ withheld }) => !withheld)], deps),
    needsHost: isSettled(job) ? undefined : deps.whyHostIsNeeded(),
    filesUnchecked: presence.isUnchecked || undefined,
  };
  if (job.kind !== "group") return whole;

  // Callers take a contact sheet among `files` to mean that the batch has been through its rows.
  const unlisted = [TABLE_ROLE, PAGE_ROLE, ...(job.tally ? [] : [CONTACT_SHEET_ROLE])];
  return {
    ...whole,
    files: own.files.filter(({ role }) => !unlisted.includes(role)),
    deletedFiles: own.deletedFiles + sumBy(digests, ({ deletedFiles }) => deletedFiles),
    table: own.files.find(({ role }) => role === TABLE_ROLE),
    page: own.files.find(({ role }) => role === PAGE_ROLE || role === CONTACT_SHEET_ROLE),
    cost: sumCosts(digests.flatMap(({ cost }) => cost ?? [])),
    lacks: samples.map((member) => whatIsLacking(member, deps)).find(Boolean),
    counts: countsIn(job, digests),
    ...(await contentsOf(job, digests, samples, deps)),
  };
}

export function samplesIn(digests: readonly Digest[]): Job[] {
  return samplesOf(digests.flatMap(({ samples }) => samples));
}

export function countsIn(group: Job, digests: readonly Digest[]): Counts {
  const [first] = digests;
  if (first?.counts) return sumCounts(digests.flatMap(({ counts }) => counts ?? []));
  return countUnits(
    group,
    (first?.members ?? []).map(({ job }) => job),
  );
}

async function contentsOf(
  group: Job,
  digests: readonly Digest[],
  samples: readonly Job[],
  deps: Dependencies,
): Promise<Pick<JobReport, "members" | "rows" | "steps" | "samples">> {
  const names = workflowOf(group, deps)?.stepsOf?.(group.request);
  // `concat` copies whole arrays, and is many times faster than `flatMap`.
  const joined = <Item>(lists: Item[][]): Item[] => ([] as Item[]).concat(...lists);
  if (!names) {
    return {
      members: joined(digests.map(({ members = [] }) => members)),
      rows: digests[0]?.rows && joined(digests.map(({ rows = [] }) => rows)),
    };
  }
  const steps = mergeStepReports(digests.flatMap((digest) => digest.steps ?? []));
  return {
    steps: steps.sort((a, b) => names.indexOf(a.name) - names.indexOf(b.name)),
    samples: await Promise.all(samples.map((member) => reportWithLinks(member, deps, storeLacking([])))),
  };
}
