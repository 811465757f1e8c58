import type { Job, JobReport } from "@longhaul/contracts";
import { isSettled, totalCost } from "@longhaul/contracts";
import pTimeout from "p-timeout";
import type { Dependencies } from "../dependencies.ts";
import { presentFiles } from "../files/saver.ts";
import type { FileStore } from "../files/store.ts";
import { countUnits, currentMembers } from "../job/group.ts";
import { ownTrouble, whatHoldsUp, whatIsLacking } from "./waiting.ts";

/** A cancel makes two reports and waits between them, and must still answer in time. */
const STORE_PATIENCE_MS = 5_000;
/** Stands in for a store that does not answer, and takes every saved file to be there. */
const AS_SAVED: Pick<FileStore, "stat"> = { stat: async () => ({ bytes: 0, modifiedAt: 0 }) };

/** A job for a reply. It needs only the ledger: where the store does not answer, files are listed as they were saved. */
export async function report(job: Job, deps: Dependencies): Promise<JobReport> {
  const everyMember = job.kind === "group" ? await deps.ledger.members(job.id) : [];
  const current = currentMembers(everyMember.map((member) => ({ job: member }))).map((member) => member.job);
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
    waiting: await whatHoldsUp([job, ...current], deps),
    needsHost: isSettled(job) ? undefined : deps.whyHostIsNeeded(),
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
  deps: Dependencies,
  store: Pick<FileStore, "stat">,
): Promise<JobReport> {
  const plain = await reportPurchase(job, deps, store);
  const files = plain.files.map(async (file) => ({ ...file, link: await deps.links.to(file.path) }));
  return { ...plain, files: await Promise.all(files) };
}

export async function reportPurchase(
  job: Job,
  deps: Dependencies,
  store: Pick<FileStore, "stat"> = deps.store,
): Promise<JobReport> {
  const copies = [...(await presentFiles(job, store)).values()];
  const files = copies.filter((file) => file !== undefined);
  const deletedFiles = isSettled(job) ? copies.length - files.length : 0;
  return {
    job,
    files,
    deletedFiles,
    cost: totalCost([job]),
    lacks: whatIsLacking(job, deps),
    waiting: isSettled(job) ? undefined : ownTrouble(job),
  };
}
