import { DAY_MS, type Job } from "@longhaul/contracts";
import { slotOf } from "./day-totals.ts";
import { deleteJournals } from "./journal.ts";
import { BUDGET_RECORD, HOUSEKEEPING, type Overview } from "./ledger.ts";
import { selectJobs } from "./rows.ts";
import { type Database, list, query, type Session, sql, type Transaction } from "./sql.ts";

const EXPIRED_AT_ONCE = 100;
const DOCUMENTS_AT_ONCE = 500;
const SNAPSHOT_HASH = /\b[0-9a-f]{64}\b/g;

export function* overview({ now }: Session): Transaction<Overview> {
  const states = yield* query<Overview["states"][number]>(
    sql`SELECT state, COUNT(*) AS jobs FROM jobs WHERE lane NOT LIKE 'group %' GROUP BY state`,
  );
  const [due] = yield* query<{ at: number | null }>(
    sql`SELECT MIN(due_at) AS at FROM jobs WHERE due_at <= ${now}`,
  );
  return { states, oldestDueMs: now - (due?.at ?? now) };
}

export function* expire(ageMs: number, { now, skipLocked }: Session): Transaction<Job[]> {
  const oldest = now - ageMs;
  const roots = yield* selectJobs(sql`ended_at < ${oldest} AND group_id IS NULL AND NOT EXISTS (
      SELECT 1 FROM jobs AS member WHERE member.group_id = jobs.id AND COALESCE(member.ended_at, ${now}) >= ${oldest}
    ) LIMIT ${EXPIRED_AT_ONCE} ${skipLocked}`);
  if (roots.length === 0) {
    yield sql`DELETE FROM records
      WHERE changed_at < ${oldest} AND kind NOT IN (${list([BUDGET_RECORD.kind, HOUSEKEEPING.kind])})`;
    yield sql`DELETE FROM spending WHERE slot < ${slotOf(oldest - DAY_MS)}`;
    return [];
  }
  const ids = list(roots.map(({ id }) => id));
  const members = yield* selectJobs(sql`group_id IN (${ids})`);
  yield sql`DELETE FROM requests WHERE job_id IN (${ids})`;
  yield sql`DELETE FROM claims WHERE job_id IN (SELECT id FROM jobs WHERE group_id IN (${ids}))`;
  yield sql`DELETE FROM group_costs WHERE group_id IN (${ids})`;
  yield* deleteJournals(sql`id IN (${ids}) OR group_id IN (${ids})`);
  yield sql`DELETE FROM jobs WHERE id IN (${ids}) OR group_id IN (${ids})`;
  return [...roots, ...members];
}

/** Reads in pages, each in its own transaction, so that a large ledger blocks no writer. */
export async function namesInUse(database: Database, ageMs: number): Promise<Set<string>> {
  const names = new Set<string>();
  for (let after: string | undefined = ""; after !== undefined; ) {
    const from: string = after;
    const page = await database.read(({ now }) => liveDocuments(from, now - ageMs));
    for (const { id, document } of page) {
      names.add(id);
      for (const [hash] of document.matchAll(SNAPSHOT_HASH)) names.add(hash);
    }
    after = page.at(-1)?.id;
  }
  return names;
}

/** A member that ended long ago stays live while its group does, since the workflow reads its inputs. */
function liveDocuments(after: string, oldest: number): Transaction<{ id: string; document: string }[]> {
  return query(sql`SELECT id, document FROM jobs WHERE id > ${after} AND (
      ended_at IS NULL OR ended_at >= ${oldest} OR EXISTS (
        SELECT 1 FROM jobs AS root WHERE root.id = jobs.group_id AND (root.ended_at IS NULL OR root.ended_at >= ${oldest})
      )
    ) ORDER BY id LIMIT ${DOCUMENTS_AT_ONCE}`);
}
