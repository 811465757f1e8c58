import { isSettled, type Job, type JobReport, totalCost } from "@longhaul/contracts";
import type { Dependencies } from "../dependencies.ts";
import { presentFiles } from "../files/saver.ts";
import type { FileStore } from "../files/store.ts";
import { ownTrouble, whatIsLacking } from "./waiting.ts";

/** One job and its own files, without links or members. */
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

export async function reportWithLinks(
  job: Job,
  deps: Dependencies,
  store: Pick<FileStore, "stat"> = deps.store,
): Promise<JobReport> {
  const plain = await reportPurchase(job, deps, store);
  const files = plain.files.map(async (file) => ({ ...file, link: await deps.links.to(file.path) }));
  return { ...plain, files: await Promise.all(files) };
}
