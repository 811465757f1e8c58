import type { Job } from "@longhaul/contracts";
import { isJobId } from "../job/new-job.ts";
import { selectJobs } from "./rows.ts";
import { list, query, sql, type Transaction } from "./sql.ts";

/** By our ids or the providers', whoever owns them. */
export function* getJobs(ids: readonly string[]): Transaction<Job[]> {
  const ours = ids.filter(isJobId);
  const theirs = ids.filter((id) => !isJobId(id));
  return [
    ...(ours.length > 0 ? yield* selectJobs(sql`id IN (${list(ours)})`) : []),
    ...(theirs.length > 0 ? yield* selectJobs(sql`remote_id IN (${list(theirs)}) ORDER BY created_at`) : []),
  ];
}

export function* unanswered(lane: string, abandonedSince: number): Transaction<Job[]> {
  return yield* selectJobs(sql`(lane = ${lane} AND step IN ('recover', 'find')) OR (
    ended_at > ${abandonedSince} AND lane = ${lane} AND state = 'cancelled' AND billed = 1 AND remote_id IS NULL
      AND sent_at IS NOT NULL)`);
}

export function* takenIds(lane: string, ids: readonly string[]): Transaction<string[]> {
  if (ids.length === 0) return [];
  const rows = yield* query<{ remote_id: string; lane: string }>(
    sql`SELECT remote_id, lane FROM jobs WHERE remote_id IN (${list(ids)})`,
  );
  return rows.filter((row) => row.lane === lane).map(({ remote_id }) => remote_id);
}
