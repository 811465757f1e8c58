import pTimeout from "p-timeout";
import { presentFiles } from "../files/saver.ts";
import type { FileStore } from "../files/store.ts";
import { type Counts, countUnits, currentMembers } from "../job/group.ts";
import type { Cost, Job, SavedFile } from "../job/job.ts";
import { totalCost } from "../job/money.ts";
import { isSettled } from "../job/standing.ts";
import type { Workshop } from "../workshop.ts";
import { type Lack, ownTrouble, type Waiting, whatHoldsUp, whatIsLacking } from "./waiting.ts";

/** A cancel makes two reports and waits between them, and must still answer in time. */
const STORE_PATIENCE_MS = 5_000;
/** Stands in for a store that does not answer, and takes every saved file to be there. */
const AS_SAVED: Pick<FileStore, "stat"> = { stat: async () => ({ bytes: 0, modifiedAt: 0 }) };

export interface ReportedFile extends SavedFile {
  /** Expires. There is one over HTTP, and where files are kept in a bucket. */
  link?: string;
}

/** A job as it stands on disk and in this process, ready to be shown. */
export interface JobReport {
  job: Job;
  /** Only those that are there now. */
  files: ReportedFile[];
  deletedFiles: number;
  cost: Cost | undefined;
  /** What this process lacks to work on the job. Another process may have it. */
  lacks?: Lack;
  /** A group's covers its members. */
  waiting?: Waiting;
  /** Why the work stops if the host is closed. */
  needsHost?: string;
  /** The store did not answer, so a file that is listed may since have been deleted. */
  filesUnchecked?: boolean;
  /** Work made elsewhere that was only looked up. Its id is the provider's. */
  elsewhere?: boolean;
  /** A group's members by position, with retries in place of those they replace. */
  members?: JobReport[];
  counts?: Counts;
}

/** A job for a reply. It needs only the ledger: where the store does not answer, files are listed as they were saved. */
export async function report(job: Job, workshop: Workshop): Promise<JobReport> {
  const everyMember = job.kind === "group" ? await workshop.ledger.members(job.id) : [];
  const current = currentMembers(everyMember.map((member) => ({ job: member }))).map((member) => member.job);
  const withStore = (store: Pick<FileStore, "stat">): Promise<[JobReport, ...JobReport[]]> =>
    Promise.all([
      reportWithLinks(job, workshop, store),
      ...current.map((each) => reportWithLinks(each, workshop, store)),
    ]);
  const checked = await pTimeout(withStore(workshop.store), { milliseconds: STORE_PATIENCE_MS }).catch(
    () => undefined,
  );
  const [own, ...members] = checked ?? (await withStore(AS_SAVED));

  const whole = {
    ...own,
    waiting: await whatHoldsUp([job, ...current], workshop),
    needsHost: isSettled(job) ? undefined : workshop.whyHostIsNeeded(),
    filesUnchecked: !checked || undefined,
  };
  if (job.kind !== "group") return whole;
  return {
    ...whole,
    cost: totalCost(everyMember),
    lacks: members.find(({ lacks }) => lacks)?.lacks,
    members,
    counts: countUnits(job, current),
  };
}

async function reportWithLinks(
  job: Job,
  workshop: Workshop,
  store: Pick<FileStore, "stat">,
): Promise<JobReport> {
  const plain = await reportPurchase(job, workshop, store);
  const files = plain.files.map(async (file) => ({ ...file, link: await workshop.links.to(file.path) }));
  return { ...plain, files: await Promise.all(files) };
}

export async function reportPurchase(
  job: Job,
  workshop: Workshop,
  store: Pick<FileStore, "stat"> = workshop.store,
): Promise<JobReport> {
  const copies = [...(await presentFiles(job, store)).values()];
  const files = copies.filter((file) => file !== undefined);
  const deletedFiles = isSettled(job) ? copies.length - files.length : 0;
  return {
    job,
    files,
    deletedFiles,
    cost: totalCost([job]),
    lacks: whatIsLacking(job, workshop),
    waiting: isSettled(job) ? undefined : ownTrouble(job),
  };
}
