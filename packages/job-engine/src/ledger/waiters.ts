import { isSettled, type Job } from "@longhaul/contracts";
import type { JobEvent } from "../job/events.ts";
import { transition } from "../job/transition.ts";
import { type Waits, waiterRestMs } from "../waits.ts";
import { selectJobs, storeJob } from "./rows.ts";
import { list, query, type Session, sql, type Transaction } from "./sql.ts";

/**
 * Picks the holder to wait for in the transaction that records the wait, so that no wake-up is missed. The last
 * one is the likeliest to settle last, which spares a wake-up for each of the others.
 */
export function* withOpenHolder({ reuse }: Job, event: JobEvent): Transaction<JobEvent> {
  if (event.type !== "awaited" || !reuse?.holders.length) return event;
  const [open] = yield* query<{ id: string }>(
    sql`SELECT id FROM jobs WHERE id IN (${list(reuse.holders)}) AND settled = 0 ORDER BY position DESC LIMIT 1`,
  );
  return { ...event, holder: open?.id };
}

/** Waiters belong to other groups, whose locks could deadlock with ours, so a locked one is left to its timer. */
export function* wakeWaiters(holder: Job, { now, skipLocked }: Session, waits: Waits): Transaction<void> {
  for (const waiter of yield* selectJobs(sql`awaits = ${holder.id} ${skipLocked}`)) {
    const event = yield* withOpenHolder(waiter, { type: "awaited", afterMs: waiterRestMs(waits) });
    yield* storeJob(transition(waiter, event, now));
  }
}

/** For members that are admitted together: starts the wait of one whose holders are among them, or that has none. */
export function waitingAmong(members: readonly Job[], now: number, waits: Waits): (member: Job) => Job {
  const open = new Set(members.flatMap((member) => (isSettled(member) ? [] : member.id)));
  return (member) => {
    const holders = member.reuse?.holders;
    const holder = holders?.findLast((id) => open.has(id));
    if (!holder && holders?.length !== 0) return member;
    return transition(member, { type: "awaited", holder, afterMs: waiterRestMs(waits) }, now);
  };
}
