// Finds and totals past jobs. Their documents are never scanned: a search reads the narrow `words` table, and lists and
// totals read an index each.

import { fromMicros, type Grouping, type Job, type JobState, type Period } from "@longhaul/contracts";
import { fold } from "../job/words.ts";
import { NOT_YET } from "./day-totals.ts";
import type { JobFilter, PurchasePage, SpendingFilter, Total } from "./ledger.ts";
import { countJobs, indexJob, selectJobs } from "./rows.ts";
import { list, query, type Session, type Statement, sql, type Transaction } from "./sql.ts";

const INDEXED_AT_ONCE = 200;
const PURCHASES_AT_ONCE = 500;

/** Every time zone's midnight is on a quarter of an hour, so these slots add up to local days. */
export const DAY_PART_MS = 900_000;

/** A list of the jobs in one of these states also has the groups that hold such a job. */
const SHORTFALLS: readonly JobState[] = ["failed", "unknown", "expired"];

/** Indexes some of the jobs that older versions added. Returns how many. */
export function* indexOlderJobs({ skipLocked }: Session): Transaction<number> {
  const jobs = yield* selectJobs(sql`model IS NULL LIMIT ${INDEXED_AT_ONCE} ${skipLocked}`);
  for (const job of jobs) yield* indexJob(job);
  return jobs.length;
}

export function* listJobs(filter: JobFilter): Transaction<{ jobs: Job[]; total: number }> {
  const { owner, server, states, project, createdAfter, createdBefore, text, after, limit } = filter;
  const conditions: Statement[] = [sql`listed = 1`, sql`owner = ${owner}`];
  if (server) conditions.push(sql`server = ${server}`);
  if (states?.length) conditions.push(inStates(states));
  if (project) conditions.push(sql`project = ${fold(project)}`);
  if (createdAfter !== undefined) conditions.push(sql`created_at > ${Math.floor(createdAfter)}`);
  if (createdBefore !== undefined) conditions.push(sql`created_at < ${createdBefore}`);
  // The empty string keeps SQLite from reading every matching job by its id, in place of the list's own index.
  if (text)
    conditions.push(sql`id || '' IN (SELECT listed_id FROM words WHERE owner = ${owner} AND ${has(text)})`);
  const matching = list(conditions, " AND ");

  const page = after
    ? sql`AND (created_at, id) < (SELECT created_at, id FROM jobs WHERE id = ${after} AND owner = ${owner})`
    : sql``;
  const jobs = yield* selectJobs(sql`${matching} ${page} ORDER BY created_at DESC, id DESC LIMIT ${limit}`);
  return { jobs, total: !after && jobs.length < limit ? jobs.length : yield* countJobs(matching) };
}

export function matchingMembers(groupId: string, text: string, limit: number): Transaction<Job[]> {
  return selectJobs(sql`group_id = ${groupId} AND EXISTS (SELECT 1 FROM words WHERE job_id = id AND ${has(text)})
    ORDER BY position, round DESC LIMIT ${limit}`);
}

function has(text: string): Statement {
  return sql`text LIKE ${`%${fold(text).replace(/[!%_]/g, "!$&")}%`} ESCAPE '!'`;
}

function inStates(states: readonly JobState[]): Statement {
  const holds = (some: readonly JobState[]): Statement =>
    sql`EXISTS (SELECT 1 FROM jobs AS member WHERE member.group_id = jobs.id AND member.state IN (${list(some)}))`;
  const alternatives = [sql`state IN (${list(states)})`];
  const shortfalls = states.filter((state) => SHORTFALLS.includes(state));
  if (shortfalls.length > 0)
    alternatives.push(sql`state IN ('running', 'partial', 'failed') AND ${holds(shortfalls)}`);
  // Rows can fail inside a batch that itself succeeded.
  if (states.includes("failed"))
    alternatives.push(sql`state = 'partial' AND NOT ${holds(["cancelled", "unknown"])}`);
  return sql`(${list(alternatives, " OR ")})`;
}

/** By server and adapter, and within those by the grouping. A day is given as its parts, by their numbers. */
export function* totals(
  filter: SpendingFilter,
  by: Grouping | undefined,
  { now }: Session,
): Transaction<Total[]> {
  const part = {
    project: sql`project`,
    model: sql`model`,
    provider: sql`provider`,
    day: sql`CAST(CASE WHEN spent_at = ${NOT_YET} THEN ${now} ELSE spent_at END / ${DAY_PART_MS} AS BIGINT)`,
  }[by ?? "provider"];
  const rows = yield* query<Total>(sql`
    SELECT server, provider, ${part} AS part, COUNT(*) AS jobs,
      COALESCE(SUM(micro_usd), 0) AS usd,
      COALESCE(SUM(sats), 0) AS sats,
      COUNT(CASE WHEN micro_usd IS NULL AND sats IS NULL THEN 1 END) AS unpriced
    FROM jobs WHERE ${spent(filter, now)} GROUP BY 1, 2, 3 ORDER BY 1, 2`);
  return rows.map((row) => ({ ...row, usd: fromMicros(row.usd) }));
}

/** One page of the jobs that `totals` adds up, oldest first. */
export function* purchases(
  filter: SpendingFilter,
  after: PurchasePage["last"],
  { now }: Session,
): Transaction<PurchasePage> {
  const later = after ? sql`AND (spent_at, id) > (${after.spent_at}, ${after.id})` : sql``;
  // Without this, SQLite would start every page at the start of the period.
  const from = { ...filter, since: after ? Math.min(after.spent_at, now) : filter.since };
  const page = yield* query<NonNullable<PurchasePage["last"]>>(
    sql`SELECT spent_at, id FROM jobs WHERE ${spent(from, now)} ${later} ORDER BY spent_at, id LIMIT ${PURCHASES_AT_ONCE}`,
  );
  if (page.length === 0) return { jobs: [] };
  const jobs = yield* selectJobs(sql`id IN (${list(page.map(({ id }) => id))}) ORDER BY spent_at, id`);
  return { jobs, last: page.at(-1) };
}

function spent({ owner, project, ...period }: SpendingFilter, now: number): Statement {
  const conditions = [within(period, now)];
  if (owner !== undefined) conditions.push(sql`owner = ${owner}`);
  if (project) conditions.push(sql`project = ${fold(project)}`);
  return list(conditions, " AND ");
}

/** A reservation counts as of now. */
function within({ since = 0, until = Infinity }: Period, now: number): Statement {
  const end = since <= now && until > now ? NOT_YET : Math.min(until, NOT_YET) - 1;
  return sql`spent_at BETWEEN ${Math.floor(since)} AND ${end}`;
}
