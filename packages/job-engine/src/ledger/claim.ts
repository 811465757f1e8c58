import { randomBytes } from "node:crypto";
import { inBatches } from "../batches.ts";
import type { Job } from "../job/job.ts";
import type { Step } from "../job/standing.ts";
import { transition } from "../job/transition.ts";
import type { Claim, ClaimRequest, Lane, Pool } from "./ledger.ts";
import { countJobs, lockFamilies, passGate, selectJobs, storeJob, submitGate } from "./rows.ts";
import { list, query, type Session, type Statement, sql, type Transaction } from "./sql.ts";
import { update } from "./update.ts";

const MINUTE_MS = 60_000;

const POOL_OF_STEP: Record<Claim["step"], Pool> = {
  submit: "send",
  find: "check",
  poll: "check",
  cancel: "check",
  prepare: "transfer",
  collect: "transfer",
  finish: "transfer",
};

/** Another key may be another account, which would pay, or would not see the uploads and the list. */
const NEEDS_ADMITTING_KEY: readonly Step[] = ["prepare", "submit", "find"];

const SAVES_FILES: readonly Step[] = ["collect", "finish"];

export interface DueWork {
  lane: string;
  step: Step;
}

/** A cheap look, without the write lock, at whether a claim is worth making. */
export function* survey({ now }: Session): Transaction<{ due: DueWork[]; nextDueInMs: number | undefined }> {
  const due = yield* query<DueWork>(
    sql`SELECT lane, step FROM jobs WHERE due_at <= ${now} GROUP BY lane, step ORDER BY MIN(due_at)`,
  );
  const [next] = yield* query<{ at: number | null }>(
    sql`SELECT MIN(due_at) AS at FROM jobs WHERE due_at > ${now}`,
  );
  return { due, nextDueInMs: next?.at ? next.at - now : undefined };
}

/** Whether a runner has both the settings and the room for this work. Any runner can note a lost sender. */
export function canTake({ lane, step }: DueWork, { lanes, capacity }: ClaimRequest): boolean {
  return step === "recover" || (capacity[POOL_OF_STEP[step]] > 0 && lanes.some(({ name }) => name === lane));
}

/** Waits only at the gates, and before it holds any job, so it cannot be part of a deadlock. */
export function* claim(
  due: readonly DueWork[],
  request: ClaimRequest,
  session: Session,
): Transaction<Claim[]> {
  const capacity = { ...request.capacity };
  const claims: Claim[] = [];
  const sendable = new Map<string, number>();
  for (const lane of request.lanes.toSorted((a, b) => (a.name < b.name ? -1 : 1))) {
    if (due.some((work) => work.lane === lane.name && work.step === "submit"))
      sendable.set(lane.name, yield* submitsAllowed(lane, session));
  }

  for (const { lane: name, step } of due) {
    const lane = request.lanes.find((candidate) => candidate.name === name);
    if (step === "recover" || !lane) continue;

    const pool = POOL_OF_STEP[step];
    const room = Math.min(capacity[pool], step === "submit" ? (sendable.get(name) ?? 0) : Infinity);
    for (const batch of yield* dueBatches(lane, step, room, session)) {
      const lease = { token: randomBytes(8).toString("hex"), until: session.now + request.leaseMs };
      const [first, ...rest] = batch.map((job) => ({
        ...(step === "submit" ? transition(job, { type: "sending" }, session.now) : job),
        ...(SAVES_FILES.includes(step) && { staging: job.staging ?? lease.token }),
        lease,
      }));
      if (!first) continue;
      for (const job of [first, ...rest]) yield* storeJob(job);
      claims.push({ step, pool, lane: name, lease: lease.token, jobs: [first, ...rest] });
      capacity[pool] -= 1;
    }
  }
  return claims;
}

export function* renew(claims: readonly Claim[], leaseMs: number, session: Session): Transaction<void> {
  const ids = claims.flatMap(({ jobs }) => jobs.map(({ id }) => id));
  if (ids.length === 0) return;
  yield* lockFamilies(ids, session);
  yield sql`UPDATE jobs SET due_at = ${session.now + leaseMs}
    WHERE id IN (${list(ids)}) AND lease IN (${list(claims.map(({ lease }) => lease))})`;
}

/** A sender that stopped renewing its lease may or may not have got its request out. */
export function* recoverLostSends(session: Session): Transaction<void> {
  const lapsed = sql`step = 'recover' AND due_at <= ${session.now}`;
  const suspects = (yield* selectJobs(lapsed)).map(({ id }) => id);
  if (suspects.length === 0) return;
  // A sender may renew between the first look and the lock, so only the second look counts.
  yield* lockFamilies(suspects, session);
  const lost = yield* selectJobs(sql`id IN (${list(suspects)}) AND ${lapsed}`);
  const reason = "The process that was sending it stopped before the provider answered.";
  yield* update(
    lost.map(({ id, sends, lease }) => ({
      id,
      lease: lease?.token,
      event: { type: "ambiguous", send: sends, reason },
    })),
    session,
  );
}

function* dueBatches(lane: Lane, step: Claim["step"], room: number, session: Session): Transaction<Job[][]> {
  const { now, skipLocked } = session;
  const batchSize = step === "poll" ? (lane.limits.pollBatch ?? 1) : 1;
  if (room <= 0) return [];

  const withKey = NEEDS_ADMITTING_KEY.includes(step) ? sql`AND key_id = ${lane.keyId ?? ""}` : sql``;
  const work = sql`lane = ${lane.name} AND step = ${step} ${withKey}`;
  const jobs = yield* selectJobs(
    sql`${work} AND due_at <= ${now} ORDER BY due_at, position LIMIT ${room * batchSize} ${skipLocked}`,
  );

  // Room in the last request is free, so jobs that are due soon ride along and batches stay full.
  const spare = (batchSize - (jobs.length % batchSize)) % batchSize;
  if (spare > 0) {
    const soon = yield* selectJobs(
      sql`${work} AND due_at > ${now} AND lease IS NULL ORDER BY due_at LIMIT ${spare} ${skipLocked}`,
    );
    jobs.push(...soon);
  }
  return inBatches(jobs, batchSize);
}

function* submitsAllowed({ name, keyId = "", limits }: Lane, session: Session): Transaction<number> {
  if ((yield* passGate(submitGate(name, keyId), session)) > session.now) return 0;
  const account = sql`lane = ${name} AND key_id = ${keyId}`;
  // Sends that a clock has left far in the future would hold the limit shut until it caught up.
  const recently = sql`sent_at BETWEEN ${session.now - MINUTE_MS} AND ${session.now + MINUTE_MS}`;
  return Math.min(
    yield* roomUnder(limits.inFlight, sql`${account} AND in_flight = 1`),
    yield* roomUnder(limits.perMinute, sql`${account} AND ${recently}`),
  );
}

function* roomUnder(limit: number | undefined, counted: Statement): Transaction<number> {
  return limit === undefined ? Infinity : limit - (yield* countJobs(counted));
}
