// Who goes next in a lane. Every job gets a turn as it is admitted, and the lowest turn is served first. An order's
// turns count up from the turn now being served, so orders of any size advance side by side, a new one starts at once,
// and a row's later steps come before the rows below it.

import type { Job } from "@longhaul/contracts";
import { accountLane, limitedLane, type Step } from "../job/steps.ts";
import type { Pool } from "./ledger.ts";
import { query, type Statement, sql, type Transaction } from "./sql.ts";

/** The steps at which jobs queue. Any other is taken when its time comes. */
const QUEUED_STEPS: readonly Step[] = ["prepare", "submit", "collect"];
/** SQLite uses the index of turns only for a query that repeats its condition. */
const IS_QUEUED = sql`step IN ('prepare', 'submit', 'collect')`;

/**
 * Returns what gives the turn of an order's first job, once its limits are known. One owner's single jobs queue behind
 * each other, as a group's members do.
 */
export function* readTurns(job: Job): Transaction<(limited: Pick<Job, "limits">) => number> {
  const lane = accountLane(job);
  const nextIn = (queue: string): Statement =>
    sql`(SELECT MIN(turn) FROM jobs WHERE lane = ${queue} AND step = 'submit' AND ${IS_QUEUED})`;
  const [found] = yield* query<Record<"free" | "limited" | "own", number | null>>(sql`
    SELECT ${nextIn(lane)} AS free, ${nextIn(limitedLane(lane))} AS limited, (SELECT MAX(turn) FROM jobs
      WHERE owner = ${job.owner} AND provider = ${job.route.provider} AND listed = 1 AND state = 'queued') AS own`);
  return ({ limits }) => {
    const current = (limits ? (found?.limited ?? found?.free) : (found?.free ?? found?.limited)) ?? 0;
    return job.groupId ? current : Math.max(current, (found?.own ?? -1) + 1);
  };
}

/** The end of a query for the jobs that are due at this step, next first. */
export function dueInOrder(step: Step, pool: Pool, now: number): Statement {
  // Turns start again whenever nothing is left to send, so new results could overtake an older one for as long as they
  // keep coming. So half of the claims for downloads take those that have waited longest.
  const byTurn = QUEUED_STEPS.includes(step) && (pool !== "download" || Math.random() < 0.5);
  // The plus keeps the database from reading every due job by its time, and then sorting them.
  return byTurn
    ? sql`${IS_QUEUED} AND +due_at <= ${now} ORDER BY turn, due_at, position`
    : sql`due_at <= ${now} ORDER BY due_at, position`;
}
