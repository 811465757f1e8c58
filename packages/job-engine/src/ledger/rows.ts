import type { Job } from "@longhaul/contracts";
import {
  countsAsSpending,
  hasEnded,
  isPlanned,
  isSettled,
  isUnsent,
  merged,
  toMicros,
} from "@longhaul/contracts";
import { pickBy } from "es-toolkit";
import { isInFlight, laneOf, nextStep } from "../job/steps.ts";
import { fold, wordsOf } from "../job/words.ts";
import { NOT_YET } from "./day-totals.ts";
import { list, query, type Session, type SqlValue, Statement, sql, type Transaction } from "./sql.ts";

/** PostgreSQL limits the size of an index's entry. */
const MODEL_CHARACTERS = 300;

interface JobRow {
  document: string;
  lease: string | null;
  due_at: number | null;
}

/** `condition` is everything after WHERE. */
export function* selectJobs(condition: Statement): Transaction<Job[]> {
  return (yield* query<JobRow>(sql`SELECT document, lease, due_at FROM jobs WHERE ${condition}`)).map(jobOf);
}

function jobOf({ document, lease, due_at }: JobRow): Job {
  const job: Job = JSON.parse(document);
  if (lease !== null) job.lease = { token: lease, until: due_at ?? 0 };
  return job;
}

export function* insertJob(job: Job, turn = 0): Transaction<void> {
  const columns = merged(fixedColumns(job), { turn, ...changingColumns(job), document: documentOf(job) });
  const names = new Statement().append(Object.keys(columns).join(", "));
  yield sql`INSERT INTO jobs (${names}) VALUES (${list(Object.values(columns))})`;
  yield* storeWords(job);
}

/**
 * The database rewrites every index whose columns are set. So, given the job as it was `before`, only those that
 * differ are. A new state sets them all, which mends any that an older version has left behind.
 */
export function storeJob(job: Job, before?: Job): Transaction<void> {
  const columns = changingColumns(job);
  const stored = before?.state === job.state ? changingColumns(before) : undefined;
  const changed = stored ? pickBy(columns, (value, name) => value !== stored[name]) : columns;
  return setColumns(job.id, { ...changed, document: documentOf(job) });
}

/** Puts another job in the place of the one that has its id. */
export function* overwriteJob(job: Job): Transaction<void> {
  yield* setColumns(job.id, { ...fixedColumns(job), ...changingColumns(job), document: documentOf(job) });
  yield* storeWords(job);
}

/** Adds what searches and totals need to a job that was stored without it. */
export function* indexJob(job: Job): Transaction<void> {
  yield* setColumns(job.id, historyColumns(job));
  yield* storeWords(job);
}

export function* storeWords(job: Job): Transaction<void> {
  yield sql`INSERT INTO words (job_id, listed_id, owner, text)
    VALUES (${job.id}, ${job.groupId ?? job.id}, ${job.owner}, ${wordsOf(job)})
    ON CONFLICT (job_id) DO UPDATE SET text = excluded.text`;
}

function* setColumns(id: string, values: Partial<Record<string, SqlValue>>): Transaction<void> {
  const statement = sql`UPDATE jobs SET revision = revision + 1`;
  for (const [name, value] of Object.entries(values)) statement.append(`, ${name} = `).bind(value ?? null);
  yield statement.append(" WHERE id = ").bind(id);
}

/**
 * Locks the jobs' groups (or the jobs, if they have none) in id order. Call it before waiting for any job's
 * row, so that writers cannot deadlock. Returns those of the jobs that it has locked themselves.
 */
export function* lockFamilies(ids: readonly string[], { forUpdate }: Session): Transaction<Job[]> {
  if (forUpdate.isEmpty) return [];
  const rows = yield* query<JobRow>(
    sql`SELECT CASE WHEN id IN (${list(ids)}) THEN document END AS document, lease, due_at FROM jobs
      WHERE id IN (SELECT COALESCE(group_id, id) FROM jobs WHERE id IN (${list(ids)})) ORDER BY id ${forUpdate}`,
  );
  return rows.filter(({ document }) => document).map(jobOf);
}

/** Locks the named gate row for this transaction, creating it if needed. Returns when the gate reopens. */
export function* passGate(name: string, session: Session): Transaction<number> {
  const [gate] = yield* query<{ closed_until: number }>(
    sql`SELECT closed_until FROM gates WHERE name = ${name} ${session.forUpdate}`,
  );
  if (gate) return gate.closed_until;
  yield sql`INSERT INTO gates (name, closed_until) VALUES (${name}, 0) ON CONFLICT (name) DO NOTHING`;
  return yield* passGate(name, session);
}

export function* countJobs(condition: Statement): Transaction<number> {
  const [row] = yield* query<{ jobs: number }>(sql`SELECT COUNT(*) AS jobs FROM jobs WHERE ${condition}`);
  return row?.jobs ?? 0;
}

export function* anyJob(condition: Statement): Transaction<boolean> {
  return (yield* query(sql`SELECT id FROM jobs WHERE ${condition} LIMIT 1`)).length > 0;
}

function documentOf(job: Job): string {
  return JSON.stringify(merged(job, { lease: undefined }));
}

function fixedColumns(job: Job): Record<string, SqlValue> {
  return {
    id: job.id,
    owner: job.owner,
    server: job.server,
    provider: job.route.provider,
    listed: Number(job.kind !== "expense" && !job.groupId),
    // Only older versions search this.
    search: `${job.label} ${job.model}`.toLowerCase(),
    group_id: job.groupId ?? null,
    round: job.round,
    position: job.position,
    key_id: job.route.keyId,
    created_at: job.createdAt,
    wave: job.wave ?? null,
    ...historyColumns(job),
  };
}

function historyColumns({ project, model }: Job): Record<string, SqlValue> {
  return { project: project ? fold(project) : null, model: model.slice(0, MODEL_CHARACTERS) };
}

/** The folder that had no space for the job's paid result, if any. */
function fullFolder(job: Job): string | undefined {
  const isFull = job.state === "collecting" && job.setback !== undefined && job.setbackCause === "space";
  return isFull ? job.destinations.at(-1)?.folder : undefined;
}

/** How much more than its estimate is kept free for a job whose real cost may still be reported. */
function marginOf(job: Job): number | undefined {
  const { worstUsd, cost } = job;
  const mayReport = cost.basis === "estimate" && (!hasEnded(job) || job.state === "succeeded");
  return worstUsd !== undefined && mayReport ? toMicros(worstUsd) - toMicros(cost.usd ?? 0) : undefined;
}

function changingColumns(job: Job): Record<string, SqlValue> {
  const { lease } = job;
  const spentAt = job.billed || !(isUnsent(job) || isPlanned(job)) ? (job.sentAt ?? job.createdAt) : NOT_YET;
  return {
    lane: laneOf(job),
    state: job.state,
    remote_id: job.handle?.id ?? null,
    step: nextStep(job) ?? null,
    // A leased job falls due when its lease runs out, so one index finds both new and abandoned work.
    due_at: lease?.until ?? job.dueAt ?? null,
    lease: lease?.token ?? null,
    settled: Number(isSettled(job)),
    held: Number(job.held === true || (job.hold !== undefined && job.hold.needsUsd === undefined)),
    billed: Number(job.billed),
    in_flight: Number(isInFlight(job)),
    barred_keys: job.barredKeys?.join(" ") ?? null,
    full_folder: fullFolder(job) ?? null,
    awaits: (job.state === "running" && job.awaits) || null,
    // Nobody knows yet how an `unknown` job ended.
    ended_at: hasEnded(job) && isSettled(job) ? (job.endedAt ?? job.createdAt) : null,
    sent_at: job.sentAt ?? null,
    spent_at: countsAsSpending(job) ? spentAt : null,
    micro_usd: job.cost.usd === undefined ? null : toMicros(job.cost.usd),
    quoted_micro_usd: job.quotedUsd === undefined ? null : toMicros(job.quotedUsd),
    margin_micro_usd: marginOf(job) ?? null,
    reported: Number(job.cost.basis === "reported"),
    sats: job.cost.basis === "invoice" ? (job.billed ? (job.cost.sats ?? 0) : 0) : null,
  };
}
