import { DEFAULT_FLOOR_USD, formatUsd, fromMicros, type Job, toMicros } from "@longhaul/contracts";
import { patched } from "../job/outcomes.ts";
import { type Cap, capsOn } from "./caps.ts";
import { dayTotal, ownedBy } from "./day-totals.ts";
import { query, type Session, type Statement, sql, type Transaction } from "./sql.ts";

const COSTS = sql`round, COALESCE(reported, 0), micro_usd, quoted_micro_usd, margin_micro_usd`;

/** What a group's members have cost, in millionths of a dollar. */
interface GroupTotal {
  /** Reported costs, and the estimates or worst cases of the others. */
  committed: number;
  /** What this round's members have cost for each dollar quoted, and at least 1. */
  ratio: number;
  /** How much more than their estimates those that have yet to report will cost at that ratio. */
  excess: number;
}

/**
 * Checks the jobs of one claim against their ceiling and the caps, by what has really been spent. It reads each
 * total once, and adds the jobs that it lets through. The caller holds the `budget` gate's lock.
 */
export class SendCheck {
  readonly #budget: number | undefined;
  readonly #session: Session;
  readonly #days = new Map<string | undefined, { committed: number }>();
  readonly #groups = new Map<string, GroupTotal>();

  constructor(budget: number | undefined, session: Session) {
    this.#budget = budget;
    this.#session = session;
  }

  /** Returns the job as it is to be sent, or why it must not be. */
  *pass(job: Job): Transaction<Job | string> {
    if (job.provisional) return "its price had yet to be measured.";
    const { caps = {}, ceilingUsd = Infinity } = job.limits ?? {};
    const dailyCaps = capsOn(job.owner, caps, this.#budget);
    if (job.cost.basis === "invoice" || (dailyCaps.length === 0 && ceilingUsd === Infinity)) return job;

    const group = yield* this.#groupOf(job);
    const quotedUsd = job.quotedUsd ?? job.cost.usd ?? DEFAULT_FLOOR_USD;
    const needs = toMicros(job.worstUsd ?? Math.max(job.cost.usd ?? 0, quotedUsd * group.ratio));
    const passes = (limit: string): string =>
      `it needs ${formatUsd(fromMicros(needs))}, which would pass ${limit}.`;
    if (group.committed + group.excess + needs > toMicros(ceilingUsd)) return passes("the call's ceiling");

    const totals: { committed: number }[] = [group];
    for (const cap of dailyCaps) {
      const day = yield* this.#dayOf(cap);
      if (day.committed + group.excess + needs > toMicros(cap.capUsd))
        return passes(`the cap of ${formatUsd(cap.capUsd)} in 24 hours`);
      totals.push(day);
    }
    for (const total of totals) total.committed += needs;
    // A budget that was set after the job was admitted has to count it as something.
    return job.cost.usd === undefined ? patched(job, { cost: { usd: quotedUsd, basis: "limit" } }) : job;
  }

  *#dayOf({ owner }: Cap): Transaction<{ committed: number }> {
    const known = this.#days.get(owner);
    if (known) return known;
    // These are read first: a job that is marked as sent in between then counts twice, and not never.
    const [claimed] = yield* query<{ micros: number | null }>(
      sql`SELECT SUM(micro_usd + COALESCE(margin_micro_usd, 0)) AS micros FROM jobs
        WHERE ${this.#claimed} ${ownedBy(owner)}`,
    );
    const { spent, spentMargin } = yield* dayTotal(owner, this.#session);
    const day = { committed: (claimed?.micros ?? 0) + spent + spentMargin };
    this.#days.set(owner, day);
    return day;
  }

  *#groupOf({ groupId, round }: Job): Transaction<GroupTotal> {
    if (!groupId) return { committed: 0, ratio: 1, excess: 0 };
    const known = this.#groups.get(groupId);
    if (known) return known;
    const parts = yield* query<{
      round: number;
      reported: number;
      cost: number;
      quoted: number;
      margin: number;
    }>(
      // A trigger keeps the totals of the members that have settled, whichever version settles them.
      sql`SELECT round, reported, COALESCE(SUM(cost), 0) AS cost, COALESCE(SUM(quoted), 0) AS quoted,
          COALESCE(SUM(margin), 0) AS margin
        FROM (
          SELECT round, reported, cost, quoted, 0 AS margin FROM group_costs WHERE group_id = ${groupId}
          UNION ALL SELECT ${COSTS} FROM jobs WHERE group_id = ${groupId} AND settled = 0 AND held IN (0, 1) AND billed = 1
          UNION ALL SELECT ${COSTS} FROM jobs WHERE group_id = ${groupId} AND +billed = 0 AND ${this.#claimed}
        ) AS parts GROUP BY round, reported`,
    );
    const [open, measured] = [0, 1].map((reported) =>
      parts.find((part) => part.round === round && part.reported === reported),
    );
    const ratio = measured?.quoted ? Math.max(1, measured.cost / measured.quoted) : 1;
    const total = {
      committed: parts.reduce((sum, { cost, margin }) => sum + cost + margin, 0),
      ratio,
      excess: open ? Math.max(0, Math.round(open.quoted * ratio) - open.cost - open.margin) : 0,
    };
    this.#groups.set(groupId, total);
    return total;
  }

  /** Claimed for sending, and not yet marked as sent. */
  get #claimed(): Statement {
    return sql`step = 'submit' AND +due_at > ${this.#session.now} AND lease IS NOT NULL`;
  }
}
