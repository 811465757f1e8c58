import { setTimeout as sleep } from "node:timers/promises";
import type { Job } from "@longhaul/contracts";
import { isSettled } from "@longhaul/contracts";
import { clearStaged } from "../files/leftovers.ts";
import type { DeskContext } from "./caller.ts";
import { whatIsLacking } from "./waiting.ts";
import { receiptSeconds, reread, watch } from "./watch.ts";

/**
 * Drops what is unsent, abandons what is `unknown` or cannot be saved, and asks the provider to stop the
 * rest.
 */
export async function cancel(job: Job, context: DeskContext): Promise<void> {
  await stop(job, context);
  const stopped = await reread([...new Set([job, ...(await purchasesOf(job, context))])], context);
  // A store that does not answer must not hold up the reply.
  const clearing = clearStaged(stopped, context.deps).catch(() => undefined);
  await Promise.race([clearing, sleep(context.deps.waits.receiptMs / 4, undefined, { ref: false })]);
}

async function stop(job: Job, context: DeskContext): Promise<void> {
  const seconds = receiptSeconds(context);
  const tell = async (jobs: readonly Job[]): Promise<void> => {
    await context.deps.ledger.update(jobs.map(({ id }) => ({ id, event: { type: "cancel" } })));
    context.wakeRunner();
  };
  const until = (limit: number, jobs: readonly Job[], test: (each: Job) => boolean): Promise<boolean> =>
    watch(limit, async () => (await reread(jobs, context)).every(test), context);

  // Cancel the group first, so that it orders no further round while its members are being stopped.
  if (job.kind === "group") await tell([job]);
  const purchases = await purchasesOf(job, context);
  await tell(purchases);
  // If this process cannot reach the provider, another may. The second wait leaves time for that.
  const askable = purchases.filter((each) => !whatIsLacking(each, context.deps));
  await until(seconds, askable, (each) => each.state !== "running" || each.cancel !== "requested");
  await until(seconds / 4, purchases, (each) => isSettled(each) || each.cancel === "declined");
  if (job.kind !== "group" || !(await reread(purchases, context)).every(isSettled)) return;

  // Only now is the group writing its own files. That may be stuck too, so cancel it again.
  await tell([job]);
  await until(seconds, [job], isSettled);
}

async function purchasesOf(job: Job, { deps }: DeskContext): Promise<Job[]> {
  return job.kind === "group" ? deps.ledger.members(job.id) : [job];
}
