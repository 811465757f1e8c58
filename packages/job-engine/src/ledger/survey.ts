import { limitedLane, type Step } from "../job/steps.ts";
import { allowance } from "./account-gate.ts";
import { findLapsed } from "./lapse.ts";
import type { Claim, ClaimRequest, Lane, Pool } from "./ledger.ts";
import { anyJob } from "./rows.ts";
import { list, query, type Session, Statement, sql, type Transaction } from "./sql.ts";

const POOL_OF_STEP: Record<Claim["step"], Pool> = {
  submit: "send",
  find: "check",
  poll: "check",
  cancel: "check",
  collect: "download",
  prepare: "transfer",
  refresh: "transfer",
  finish: "transfer",
};

const STEPS = list(
  (["recover", ...Object.keys(POOL_OF_STEP)] as Step[]).map((step) => sql`(${named(step)})`),
);

export interface DueWork {
  lane: Lane;
  /** The lane's own name, or that of its work under a spending limit. */
  queue: string;
  step: Claim["step"];
  pool: Pool;
}

export interface Survey {
  /** What this runner could take now. */
  due: DueWork[];
  /** Whether some sender's lease has expired, which any runner can record. */
  lostSends: boolean;
  /** Whether some order has lapsed, which any runner can record. */
  lapsed: boolean;
  /** Whether sends are due, and a limit holds them back. */
  limited: boolean;
  nextDueInMs: number | undefined;
}

/** Checks, without the write lock, whether a claim is worth making. */
export function* survey(
  { lanes, capacity }: ClaimRequest,
  lapseMs: number,
  session: Session,
): Transaction<Survey> {
  const { now } = session;
  const everything = yield* dueQueues(now);
  const [next] = yield* query<{ at: number | null; oldest: number | null }>(
    sql`SELECT (SELECT MIN(due_at) FROM jobs WHERE due_at > ${now}) AS at,
      (SELECT MIN(created_at) FROM jobs WHERE step IN ('prepare', 'submit')) AS oldest`,
  );
  const mayHaveLapsed = (next?.oldest ?? now) < now - lapseMs;
  const found: Survey = {
    due: [],
    lostSends: everything.some(({ step }) => step === "recover"),
    lapsed: mayHaveLapsed && (yield* findLapsed(lapseMs, session)).length > 0,
    limited: false,
    nextDueInMs: next?.at ? next.at - now : undefined,
  };

  for (const { lane: queue, step } of everything) {
    const lane = lanes.find((candidate) => queuesOf(candidate).includes(queue));
    if (!lane || step === "recover") continue;
    const own = step === "collect" && lane.copies ? "copy" : POOL_OF_STEP[step];
    const pool = capacity[own] === undefined ? "transfer" : own;
    if (
      !capacity[pool] ||
      !(yield* anyJob(sql`${workIn(lane, queue)} AND step = ${named(step)} AND due_at <= ${now}`))
    )
      continue;

    const { sends, opensInMs } = step === "submit" ? yield* allowance(lane, session) : { sends: 1 };
    if (sends > 0) found.due.push({ lane, queue, step, pool });
    else if (opensInMs) found.nextDueInMs = Math.min(opensInMs, found.nextDueInMs ?? Infinity);
    else found.limited = true;
  }
  return found;
}

/** Every lane and step with a job that is due. It hops through the index from lane to lane, however many jobs each has. */
function dueQueues(now: number): Transaction<{ lane: string; step: Step }[]> {
  return query(sql`WITH RECURSIVE lanes (name) AS (
      SELECT MIN(lane) FROM jobs WHERE step IS NOT NULL
      UNION ALL SELECT (SELECT MIN(lane) FROM jobs WHERE step IS NOT NULL AND lane > name) FROM lanes WHERE name IS NOT NULL
    ), steps (name) AS (VALUES ${STEPS})
    SELECT lanes.name AS lane, steps.name AS step FROM lanes, steps
    WHERE (SELECT MIN(due_at) FROM jobs WHERE lane = lanes.name AND step = steps.name) <= ${now}`);
}

/** Whether a runner with these lanes has anything left to do, now or later. */
export function* hasWork(lanes: readonly Lane[], lapseMs: number, session: Session): Transaction<boolean> {
  // A group that is held until the user calls again needs no runner, except to lapse.
  const scheduled = sql`step IS NOT NULL AND due_at IS NOT NULL AND (held = 0 OR due_at <= ${session.now})`;
  for (const lane of lanes) {
    for (const queue of queuesOf(lane))
      if (yield* anyJob(sql`${workIn(lane, queue)} AND ${scheduled}`)) return true;
  }
  if (yield* anyJob(sql`step = 'recover' AND due_at <= ${session.now}`)) return true;
  return (yield* findLapsed(lapseMs, session)).length > 0;
}

/** A step as a constant. Were it a value, SQLite would plan the statement anew each time, to choose a partial index. */
export function named(step: Step): Statement {
  return new Statement().append(`'${step}'`);
}

function queuesOf({ name }: Lane): string[] {
  return [name, limitedLane(name)];
}

/**
 * The condition for the jobs in a lane that its API key can work on. A key other than the job's may belong to
 * another account, which would be billed and would not see the uploads or the job list, so it cannot prepare,
 * submit or find. It may be the same account, though, so it polls and downloads until it is barred.
 */
export function workIn({ keyId = "" }: Lane, queue: string): Statement {
  return sql`lane = ${queue} AND (key_id = ${keyId} OR step NOT IN ('prepare', 'submit', 'find'))
    AND (barred_keys IS NULL OR barred_keys NOT LIKE ${`%${keyId}%`})`;
}
