import type { Job, SpendingRow } from "@longhaul/contracts";
import { fromMicros } from "@longhaul/contracts";
import { isJobId } from "../job/new-job.ts";
import type { JobFilter } from "./ledger.ts";
import { countJobs, selectJobs } from "./rows.ts";
import { list, query, type Statement, sql, type Transaction } from "./sql.ts";

export function* getJobs(owner: string, ids: readonly string[]): Transaction<Job[]> {
  const ours = ids.filter(isJobId);
  const theirs = ids.filter((id) => !isJobId(id));
  const jobs = [
    ...(ours.length > 0 ? yield* selectJobs(sql`id IN (${list(ours)})`) : []),
    ...(theirs.length > 0 ? yield* selectJobs(sql`remote_id IN (${list(theirs)}) ORDER BY created_at`) : []),
  ];
  return jobs.filter((job) => job.owner === owner);
}

export function* listJobs(filter: JobFilter): Transaction<{ jobs: Job[]; total: number }> {
  const { owner, server, states, createdAfter, text, after, limit } = filter;
  const conditions: Statement[] = [sql`listed = 1`, sql`owner = ${owner}`];
  if (server) conditions.push(sql`server = ${server}`);
  if (states?.length) conditions.push(sql`state IN (${list(states)})`);
  if (createdAfter !== undefined) conditions.push(sql`created_at > ${Math.floor(createdAfter)}`);
  if (text)
    conditions.push(sql`search LIKE ${`%${text.toLowerCase().replace(/[!%_]/g, "!$&")}%`} ESCAPE '!'`);
  const matching = list(conditions, " AND ");

  const page = after
    ? sql`AND (created_at, id) < (SELECT created_at, id FROM jobs WHERE id = ${after} AND owner = ${owner})`
    : sql``;
  const jobs = yield* selectJobs(sql`${matching} ${page} ORDER BY created_at DESC, id DESC LIMIT ${limit}`);
  return { jobs, total: yield* countJobs(matching) };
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

export function* spending(since: number, owner: string | undefined): Transaction<SpendingRow[]> {
  const rows = yield* query<SpendingRow>(sql`
    SELECT server, provider, COUNT(*) AS jobs,
      COALESCE(SUM(micro_usd), 0) AS usd,
      COALESCE(SUM(sats), 0) AS sats,
      COUNT(CASE WHEN micro_usd IS NULL AND sats IS NULL THEN 1 END) AS unpriced
    FROM jobs WHERE spent_at > ${Math.floor(since)} ${owner === undefined ? sql`` : sql`AND owner = ${owner}`}
    GROUP BY server, provider ORDER BY server, provider`);
  return rows.map((row) => ({ ...row, usd: fromMicros(row.usd) }));
}
