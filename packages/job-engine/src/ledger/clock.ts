import { HOUSEKEEPING } from "./ledger.ts";
import { changeRecord, readRecord } from "./records.ts";
import { selectJobs, storeJob } from "./rows.ts";
import { type Session, sql, type Transaction, type Work } from "./sql.ts";

/** When the ledger was last written, by the clock of that time. */
const LAST_WRITE = { ...HOUSEKEEPING, key: "writtenAt" };
/**
 * `LAST_WRITE` is updated only this often. A smaller step back goes unnoticed, and delays work by no more.
 */
const PRECISION_MS = 1_000;

/** Writes may share a session, and then one look at the clock serves them all. */
const followed = new WeakSet<Session>();

/** How far the clock has moved since the last write. Negative where it has been set back. */
function* elapsedMs({ now }: Session): Transaction<number> {
  return now - Number((yield* readRecord(LAST_WRITE)) ?? 0);
}

export function* clockWentBack(session: Session): Transaction<boolean> {
  return (yield* elapsedMs(session)) < -PRECISION_MS;
}

/**
 * A clock that is set back would leave every due time, lease and pause that far in the future, and all work
 * would stall. So a write first moves them back by as much. Writers must read the clock one at a time.
 */
export function followingClock<Result>(work: Work<Result>): Work<Result> {
  return function* (session) {
    if (followed.has(session)) return yield* work(session);
    followed.add(session);
    const elapsed = yield* elapsedMs(session);
    if (elapsed < -PRECISION_MS) yield* shiftSchedule(elapsed);
    if (Math.abs(elapsed) > PRECISION_MS) yield* changeRecord(LAST_WRITE, () => session.now, session);
    return yield* work(session);
  };
}

/** Send and end times are not shifted, so a repeat or a cost is remembered for longer, never for less. */
function* shiftSchedule(byMs: number): Transaction<void> {
  for (const job of yield* selectJobs(sql`due_at IS NOT NULL`)) {
    yield* storeJob({
      ...job,
      dueAt: job.dueAt === undefined ? undefined : job.dueAt + byMs,
      lease: job.lease && { ...job.lease, until: job.lease.until + byMs },
    });
  }
  yield sql`UPDATE gates SET closed_until = closed_until + ${byMs} WHERE closed_until > 0`;
}
