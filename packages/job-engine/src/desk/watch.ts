import { setTimeout as sleep } from "node:timers/promises";
import type { Job } from "@longhaul/contracts";
import { endsWait, isPlanned, isSettled, isUnsent } from "@longhaul/contracts";
import { sumBy } from "es-toolkit";
import type { DeskContext, Wait } from "./caller.ts";
import { type Digest, digestsOf } from "./digests.ts";
import { countsIn, samplesIn } from "./report.ts";
import { whatIsLacking } from "./waiting.ts";

/** Steps taken by other processes show only in the ledger, so it has to be polled. */
const LOOK_EVERY_MS = 200;
const SHORTEST_PAUSE_MS = 10;
const PROGRESS_EVERY_MS = 1_000;
/** A status newer than this is not fetched again. */
const FRESH_MS = 1_000;

/** How long a call waits for a provider's first answer. Its other short waits are fractions of this. */
export function receiptSeconds({ deps }: DeskContext): number {
  return deps.waits.receiptMs / 1_000;
}

/**
 * Polls until `isOver` is true, time runs out or the caller aborts. Returns whether `isOver` was true. It also looks
 * after each step of this process, or only after those of `jobs`.
 */
export async function watch(
  seconds: number,
  isOver: () => Promise<boolean>,
  context: DeskContext,
  jobs?: readonly Job[],
): Promise<boolean> {
  const { caller, stepped } = context;
  const wantedUntil = performance.now() + seconds * 1_000;
  const steps = stepped.subscribe(jobs?.map(({ id }) => id));
  try {
    for (;;) {
      const startedAt = performance.now();
      if (await isOver()) return true;
      const now = performance.now();
      const endsAt = Math.min(wantedUntil, caller.deadline);
      if (now >= endsAt || caller.signal.aborted) return false;
      // Checking many jobs is slow, so pause in proportion and leave most of the time to the runner.
      await sleep(Math.max(SHORTEST_PAUSE_MS, Math.min(LOOK_EVERY_MS, 3 * (now - startedAt))));
      // All calls look at the same moments, so that the ledger can answer them together.
      const untilNextLook = LOOK_EVERY_MS - (performance.now() % LOOK_EVERY_MS);
      await steps.next(Math.min(untilNextLook, endsAt - now), caller.signal);
    }
  } finally {
    steps.close();
  }
}

/** Whether a wait is over, given that `open` of its jobs are still being waited for. */
export function isWaitOver({ ids, until }: Wait, open: number): boolean {
  return open === 0 || (until === "any" && open < ids.length);
}

export async function waitFor(
  jobs: readonly Job[],
  { seconds, until }: { seconds: number; until: Wait["until"] },
  context: DeskContext,
): Promise<void> {
  const wait = { ids: jobs.map(({ id }) => id), until };
  const { deferWait } = context.caller;
  if (deferWait && (await isWorthDeferring(wait, jobs, context))) return deferWait(wait);

  let open = jobs;
  let reportedAt = -Infinity;
  await watch(
    seconds,
    async () => {
      open = (await reread(open, context)).filter((job) => !endsWait(job));
      if (context.caller.onProgress && performance.now() - reportedAt >= PROGRESS_EVERY_MS) {
        reportedAt = performance.now();
        const fractions = await Promise.all(open.map((job) => fractionDone(job, context)));
        context.caller.onProgress({
          done: jobs.length - open.length + sumBy(fractions, Number),
          total: jobs.length,
        });
      }
      return isWaitOver(wait, open.length);
    },
    context,
    jobs,
  );
}

/**
 * A wait on work that this process cannot follow might never end, so it is not deferred. It times out
 * instead, and the reply says why.
 */
async function isWorthDeferring(wait: Wait, jobs: readonly Job[], context: DeskContext): Promise<boolean> {
  const open = (await reread(jobs, context)).filter((job) => !endsWait(job));
  if (isWaitOver(wait, open.length)) return false;
  return !(await fromDigests(open, samplesIn, context)).some((job) => whatIsLacking(job, context.deps));
}

/** Waits briefly for the provider's answer to a submit, so that a bad key shows at once. */
export async function awaitReceipt(job: Job, context: DeskContext): Promise<void> {
  const look = async (): Promise<{ current: Job; purchases: Job[] }> => {
    const [current = job] = await reread([job], context);
    const members = await fromDigests([current], samplesIn, context);
    const bought = members.filter(({ reuse }) => !reuse);
    // Until a planned member has been bound, it is not known whether it buys anything.
    return {
      current,
      purchases: bought.some((each) => !isSettled(each)) ? bought : [...bought, ...members.filter(isPlanned)],
    };
  };
  const answers = async (): Promise<boolean[]> => {
    const { purchases } = await look();
    const sent = purchases.filter(({ round }) => round === job.round);
    return sent.length > 0 ? sent.map((each) => hasAnswer(each, context)) : [true];
  };
  const seconds = receiptSeconds(context);
  await watch(seconds, async () => (await answers()).some(Boolean), context, [job]);
  if (job.kind === "group")
    await watch(seconds / 5, async () => (await answers()).every(Boolean), context, [job]);

  // Let a job that is about to end do so, such as a refused group or one that only copies rows.
  const isAtRest = async (): Promise<boolean> => {
    const { current, purchases } = await look();
    return endsWait(current) || purchases.some((each) => !isSettled(each) && each.state !== "succeeded");
  };
  await watch(seconds, isAtRest, context, [job]);
}

function hasAnswer(job: Job, { deps }: DeskContext): boolean {
  if (whatIsLacking(job, deps)) return true;
  if (job.byRow && job.tally) return true;
  if (isPlanned(job)) return false;
  if (job.state === "awaiting_payment") return job.payment !== undefined;
  return !isUnsent(job) && job.state !== "submitting" && !job.searching;
}

/** Has the runner poll these jobs now, in its usual batches, and waits briefly for the results. */
export async function refresh(jobs: readonly Job[], context: DeskContext): Promise<void> {
  const { deps } = context;
  const open = jobs.filter((job) => !isSettled(job));
  if (open.length === 0) return;
  const underWay = await fromDigests(
    open,
    (digests) => digests.flatMap((digest) => digest.underWay),
    context,
  );
  const workable = underWay.filter((job) => !whatIsLacking(job, deps));
  const stale = workable.filter(
    ({ state, reuse, setbacks, checkedAt = 0 }) =>
      !reuse &&
      (state === "running" || state === "awaiting_payment") &&
      setbacks === 0 &&
      Date.now() - checkedAt > FRESH_MS,
  );
  if (stale.length > 0) await deps.ledger.update(stale.map(({ id }) => ({ id, event: { type: "refresh" } })));
  context.wakeRunner();

  const checkedBefore = new Map(stale.map(({ id, checkedAt }) => [id, checkedAt]));
  const isBusy = (job: Job): boolean => {
    if (job.state === "collecting") return job.setbacks === 0;
    return !isSettled(job) && checkedBefore.has(job.id) && checkedBefore.get(job.id) === job.checkedAt;
  };
  let busy = [...workable, ...open.filter((job) => job.kind === "group")];
  await watch(
    receiptSeconds(context) / 2,
    async () => {
      busy = (await reread(busy, context)).filter((job) => !isSettled(job));
      return !busy.some(isBusy);
    },
    context,
    open,
  );
}

export function reread(jobs: readonly Job[], { deps, caller }: DeskContext): Promise<Job[]> {
  return deps.ledger.get(
    caller.owner,
    jobs.map(({ id }) => id),
  );
}

/** The jobs themselves and, in place of each group, the members that `pick` finds in its digests. */
async function fromDigests(
  jobs: readonly Job[],
  pick: (digests: Digest[]) => Job[],
  { deps }: DeskContext,
): Promise<Job[]> {
  const each = jobs.map(async (job) => (job.kind === "group" ? pick(await digestsOf(job, deps)) : [job]));
  return (await Promise.all(each)).flat();
}

async function fractionDone(job: Job, { deps }: DeskContext): Promise<number> {
  if (job.kind !== "group") return (job.progress ?? 0) / 100;
  const { total, pending } = countsIn(job, await digestsOf(job, deps));
  return total === 0 ? 0 : (total - pending) / total;
}
