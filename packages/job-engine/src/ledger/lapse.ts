import type { Job } from "@longhaul/contracts";
import type { Waits } from "../waits.ts";
import { anyJob, lockFamilies, selectJobs } from "./rows.ts";
import { list, query, type Session, sql, type Transaction } from "./sql.ts";
import { update } from "./update.ts";

const ORDERS_AT_ONCE = 500;

/**
 * Returns one unsent job from each order that has had no request accepted for `lapseMs`. A job with an
 * invoice never lapses, since a person may have paid it.
 */
export function* findLapsed(lapseMs: number, { now }: Session): Transaction<Job[]> {
  const oldest = now - lapseMs;
  const candidates = yield* query<{ id: string; group_id: string | null }>(
    sql`SELECT MIN(id) AS id, MIN(group_id) AS group_id FROM jobs
      WHERE step IN ('prepare', 'submit') AND created_at < ${oldest} AND billed = 0 AND (lease IS NULL OR due_at <= ${now})
      GROUP BY COALESCE(group_id, id)`,
  );
  const lapsed: Job[] = [];
  for (const { id, group_id } of candidates) {
    const taken = sql`group_id = ${group_id} AND billed = 1 AND state <> 'unknown' AND sent_at >= ${oldest}`;
    if (group_id !== null && (yield* anyJob(taken))) continue;
    lapsed.push(...(yield* selectJobs(sql`id = ${id}`)).filter(({ payment }) => !payment));
  }
  return lapsed;
}

/** Fails the unsent jobs of lapsed orders, so that nothing is bought long after the user gave up. */
export function* lapse(waits: Waits, session: Session): Transaction<void> {
  const suspects = (yield* findLapsed(waits.lapseMs, session)).slice(0, ORDERS_AT_ONCE).map(({ id }) => id);
  if (suspects.length === 0) return;
  // A job may be sent between the first read and the lock, so read again.
  yield* lockFamilies(suspects, session);
  const unsent = yield* selectJobs(
    sql`id IN (${list(suspects)}) AND step IN ('prepare', 'submit') ${session.forUpdate}`,
  );
  yield* update(
    unsent.map(({ id, createdAt, setback = "" }) => {
      const day = new Date(createdAt).toISOString().slice(0, 10);
      const reason = `It lapsed, unbilled, after waiting to be sent since ${day}. ${setback}`.trim();
      return { id, event: { type: "ended", state: "failed", reason, haltsGroup: true } };
    }),
    session,
    waits,
  );
}
