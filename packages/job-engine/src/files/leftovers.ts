import { hasEnded, type Job, owesCopy } from "@longhaul/contracts";
import type { Dependencies } from "../dependencies.ts";
import { LOCAL_OWNER } from "../ledger/ledger.ts";
import { clearStaging } from "./saver.ts";

/** A record for each cancelled job whose staged file could not be removed, by the job's id. It holds the owner. */
const LEFTOVER = { owner: LOCAL_OWNER, kind: "leftover" } as const;

type Tools = Pick<Dependencies, "ledger" | "store">;

/** Clears away what a cancelled save had staged, since the job has no further step. What cannot go now waits for a sweep. */
export async function clearStaged(jobs: readonly Job[], tools: Tools): Promise<void> {
  for (const job of jobs) {
    if (!(await tryToClear(job, tools)))
      await tools.ledger.changeRecord({ ...LEFTOVER, key: job.id }, () => job.owner);
  }
}

export async function sweepLeftovers(tools: Tools): Promise<void> {
  const { ledger } = tools;
  for (const [id, owner] of await ledger.readRecords(LEFTOVER.owner, LEFTOVER.kind)) {
    const [job] = await ledger.get(String(owner), [id]);
    if (!job || (await tryToClear(job, tools)))
      await ledger.changeRecord({ ...LEFTOVER, key: id }, () => undefined);
  }
}

/** A job that has a step ahead of it clears its own folders. */
async function tryToClear(job: Job, { store }: Tools): Promise<boolean> {
  if (!job.staging || !hasEnded(job) || owesCopy(job)) return true;
  return clearStaging(job, job.staging, store).then(
    () => true,
    () => false,
  );
}
