import { presentFiles } from "../files/saver.ts";
import { type Counts, countUnits, currentMembers } from "../job/group.ts";
import type { Cost, Job, SavedFile } from "../job/job.ts";
import { totalCost } from "../job/money.ts";
import { isSettled, isUnsent } from "../job/standing.ts";
import type { Workshop } from "../workshop.ts";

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
  lacks?: { variables: string[]; reason: "settings" | "key" };
  /** Work made elsewhere that was only looked up. Its id is the provider's. */
  elsewhere?: boolean;
  /** A group's members by position, with retries in place of those they replace. */
  members?: JobReport[];
  counts?: Counts;
}

export async function report(job: Job, workshop: Workshop): Promise<JobReport> {
  const own = await reportWithLinks(job, workshop);
  if (job.kind !== "group") return own;

  const everyMember = await workshop.ledger.members(job.id);
  const current = currentMembers(everyMember.map((member) => ({ job: member }))).map((member) => member.job);
  const members = await Promise.all(current.map((member) => reportWithLinks(member, workshop)));
  return {
    ...own,
    cost: totalCost(everyMember),
    lacks: members.find(({ lacks }) => lacks)?.lacks,
    members,
    counts: countUnits(job, current),
  };
}

async function reportWithLinks(job: Job, workshop: Workshop): Promise<JobReport> {
  const plain = await reportPurchase(job, workshop);
  const files = plain.files.map(async (file) => ({ ...file, link: await workshop.links.to(file.path) }));
  return { ...plain, files: await Promise.all(files) };
}

export async function reportPurchase(job: Job, workshop: Workshop): Promise<JobReport> {
  const copies = [...(await presentFiles(job, workshop.store)).values()];
  const files = copies.filter((file) => file !== undefined);
  const deletedFiles = isSettled(job) ? copies.length - files.length : 0;
  return { job, files, deletedFiles, cost: totalCost([job]), lacks: whatIsLacking(job, workshop) };
}

export function whatIsLacking(job: Job, { providers, accounts }: Workshop): JobReport["lacks"] {
  if (job.kind !== "purchase" || isSettled(job)) return undefined;
  const { provider, baseUrl, keyId, variables } = job.route;
  const service = providers.find(({ name }) => name === provider)?.service;
  const account = service && accounts.usable(service);
  if (account?.baseUrl !== baseUrl) return { variables, reason: "settings" };
  return isUnsent(job) && account.keyId !== keyId ? { variables, reason: "key" } : undefined;
}
