import { randomBytes } from "node:crypto";
import type { Job } from "@longhaul/contracts";
import { backoffMs } from "@longhaul/http-client";
import { chunk, keyBy, shuffle } from "es-toolkit";
import { SENDER_STOPPED } from "../job/events.ts";
import type { Step } from "../job/steps.ts";
import { type Change, transition } from "../job/transition.ts";
import { longestBackoffMs, type Waits } from "../waits.ts";
import { accountGate, allowance, changeHealth } from "./account-gate.ts";
import { readBudget } from "./caps.ts";
import type { Claim, ClaimRequest, Lane } from "./ledger.ts";
import { lockFamilies, passGate, selectJobs, storeJob } from "./rows.ts";
import { SendCheck } from "./send-check.ts";
import { list, type Session, sql, type Transaction } from "./sql.ts";
import { type DueWork, named, workIn } from "./survey.ts";
import { dueInOrder } from "./turns.ts";
import { update } from "./update.ts";

const SAVES_FILES: readonly Step[] = ["collect", "refresh", "finish"];

const LEADS_TO_A_CHARGE: readonly Step[] = ["prepare", "submit"];

/** A job that was due, and that a spending limit keeps back. */
export interface Refusal {
  job: Job;
  reason: string;
}

/** Waits for locks only at the gates, before it locks any job, so it cannot be part of a deadlock. */
export function* claim(
  due: readonly DueWork[],
  request: ClaimRequest,
  session: Session,
): Transaction<{ claims: Claim[]; refusals: Refusal[] }> {
  const capacity = { download: 0, copy: 0, ...request.capacity };
  const [claims, refusals]: [Claim[], Refusal[]] = [[], []];
  const buys = due.some(({ step }) => LEADS_TO_A_CHARGE.includes(step));
  const gates = due.flatMap(({ lane, step }) =>
    step === "submit" ? accountGate(lane.name, lane.keyId) : [],
  );
  if (buys) yield* passGate("budget", session);
  for (const gate of gates.sort()) yield* passGate(gate, session);
  const check = new SendCheck(buys ? yield* readBudget() : undefined, session);

  // Lanes share the pools, and in a fixed order a busy one would take every free place.
  for (const work of shuffle(due)) {
    const { lane, step, pool } = work;
    const allowed = step === "submit" ? yield* allowance(lane, session) : undefined;
    const room = Math.min(capacity[pool], allowed?.sends ?? Infinity);
    for (const batch of yield* dueBatches(work, room, session)) {
      const passed: Job[] = [];
      for (const job of batch) {
        const verdict = LEADS_TO_A_CHARGE.includes(step) ? yield* check.pass(job) : job;
        if (typeof verdict === "string") refusals.push({ job, reason: verdict });
        else passed.push(verdict);
      }
      const lease = { token: randomBytes(8).toString("hex"), until: session.now + request.leaseMs };
      const [first, ...rest] = passed.map((job) => ({
        ...(step === "submit" && !request.marksSends
          ? transition(job, { type: "sending" }, session.now)
          : job),
        ...(SAVES_FILES.includes(step) && { staging: job.staging ?? lease.token }),
        lease,
      }));
      if (!first) continue;
      const unclaimed = keyBy(batch, ({ id }) => id);
      for (const job of [first, ...rest]) yield* storeJob(job, unclaimed[job.id]);
      if (allowed?.isPaused) yield* noteProbe(lane, first, session);
      claims.push({ step, pool, lane: lane.name, lease: lease.token, jobs: [first, ...rest] });
      capacity[pool] -= 1;
    }
  }
  return { claims, refusals };
}

/** A member goes back to a workflow that can plan its rows again. Any other job waits, and is checked again. */
export function keepBack(refusals: readonly Refusal[], waits: Waits, session: Session): Transaction<Job[]> {
  const delays = { baseMs: waits.backoffMs, maxMs: longestBackoffMs(waits) };
  const changes = refusals.map(({ job, reason }): Change => {
    if (job.claimsRead !== undefined) return { id: job.id, event: { type: "withheld", reason } };
    const afterMs = Math.ceil(backoffMs(job.setbacks, delays));
    return { id: job.id, event: { type: "setback", cause: "budget", reason: `Held: ${reason}`, afterMs } };
  });
  return update(changes, session, waits);
}

export function* renew(claims: readonly Claim[], leaseMs: number, session: Session): Transaction<void> {
  const ids = claims.flatMap(({ jobs }) => jobs.map(({ id }) => id));
  if (ids.length === 0) return;
  yield* lockFamilies(ids, session);
  yield sql`UPDATE jobs SET due_at = ${session.now + leaseMs}
    WHERE id IN (${list(ids)}) AND lease IN (${list(claims.map(({ lease }) => lease))})`;
}

/** Marks as `unknown` the jobs whose lease expired while being sent, since the request may have gone out. */
export function* recoverLostSends(waits: Waits, session: Session): Transaction<void> {
  const overdue = sql`step = 'recover' AND due_at <= ${session.now}`;
  const suspects = (yield* selectJobs(overdue)).map(({ id }) => id);
  if (suspects.length === 0) return;
  // A sender may renew between the first read and the lock, so read again.
  yield* lockFamilies(suspects, session);
  const lost = yield* selectJobs(sql`id IN (${list(suspects)}) AND ${overdue} ORDER BY lane, key_id`);
  yield* update(
    lost.map(({ id, sends, lease }) => ({
      id,
      lease: lease?.token,
      event: { type: "ambiguous", send: sends, reason: SENDER_STOPPED },
    })),
    session,
    waits,
  );
}

/** Records a job sent to a paused account as its probe: the request that tests whether it has recovered. */
function noteProbe({ name, keyId }: Lane, { id }: Job, session: Session): Transaction<void> {
  return changeHealth(
    accountGate(name, keyId),
    (health) => (health.pause ? { ...health, pause: { ...health.pause, probe: id } } : health),
    session,
  );
}

function* dueBatches(
  { lane, queue, step, pool }: DueWork,
  room: number,
  session: Session,
): Transaction<Job[][]> {
  const { now, skipLocked } = session;
  const batchSize = step === "poll" ? (lane.limits.pollBatch ?? 1) : 1;
  if (room <= 0) return [];

  const work = sql`${workIn(lane, queue)} AND step = ${named(step)}`;
  const jobs = yield* selectJobs(
    sql`${work} AND ${dueInOrder(step, pool, now)} LIMIT ${room * batchSize} ${skipLocked}`,
  );

  // Spare room in a request to a provider is free, so fill it with jobs that are about to be due.
  const spare = (batchSize - (jobs.length % batchSize)) % batchSize;
  if (spare > 0) {
    const nearlyDue = sql`due_at > ${now} AND due_at <= ${now + lane.limits.pollMs}`;
    const soon = yield* selectJobs(
      sql`${work} AND ${nearlyDue} AND lease IS NULL ORDER BY due_at LIMIT ${spare} ${skipLocked}`,
    );
    jobs.push(...soon);
  }
  return chunk(jobs, batchSize);
}
