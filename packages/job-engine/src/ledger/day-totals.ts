// What the last 24 hours have cost, without a sum over their jobs. A trigger logs each change to a job's cost,
// whichever version makes it. The log is folded into totals for each five minutes under the `budget` gate's lock,
// so that writers of jobs never wait for a total's row.

import { DAY_MS } from "@longhaul/contracts";
import { chunk } from "es-toolkit";
import { list, query, type Session, type Statement, sql, type Transaction } from "./sql.ts";

export const SLOT_MS = 300_000;
/** The time of a reservation, which counts against every window until it is sent. */
export const NOT_YET = Number.MAX_SAFE_INTEGER;

const TOTALS_AT_ONCE = 100;
const CHANGES_WORTH_FOLDING = 100;
const EVERYONE = "everyone";

/** In millionths of a dollar. */
export interface DayTotal {
  spent: number;
  reserved: number;
  /** How much more the worst cases of the work in `spent` would cost. */
  spentMargin: number;
}

/** The caller holds the `budget` gate's lock. */
export function* foldChanges(): Transaction<void> {
  const changes = yield* query<{ owner: string; spent_at: number; micro_usd: number }>(
    sql`DELETE FROM spending_changes RETURNING owner, spent_at, micro_usd`,
  );
  const totals = new Map<string, { scope: string; slot: number; micros: number }>();
  for (const { owner, spent_at, micro_usd } of changes) {
    for (const scope of [EVERYONE, scopeOf(owner)]) {
      const slot = slotOf(spent_at);
      const total = totals.get(`${slot} ${scope}`) ?? { scope, slot, micros: 0 };
      totals.set(`${slot} ${scope}`, { ...total, micros: total.micros + micro_usd });
    }
  }
  const rows = [...totals.values()].map(({ scope, slot, micros }) => sql`(${scope}, ${slot}, ${micros})`);
  for (const some of chunk(rows, TOTALS_AT_ONCE)) {
    yield sql`INSERT INTO spending (scope, slot, micro_usd) VALUES ${list(some)}
      ON CONFLICT (scope, slot) DO UPDATE SET micro_usd = spending.micro_usd + excluded.micro_usd`;
  }
}

/** Without an owner, everyone's. The caller holds the `budget` gate's lock. */
export function* dayTotal(owner: string | undefined, { now }: Session): Transaction<DayTotal> {
  const since = now - DAY_MS;
  const theirs = ownedBy(owner);
  const firstWholeSlot = slotOf(since) + 1;
  const edge = firstWholeSlot * SLOT_MS;
  const slots = sql`spending WHERE scope = ${owner === undefined ? EVERYONE : scopeOf(owner)}`;
  const sum = (rows: Statement): Statement => sql`(SELECT COALESCE(SUM(micro_usd), 0) FROM ${rows})`;
  // One statement sees one moment, so a cost that is reported meanwhile counts once. The window starts inside a
  // slot, whose jobs are added up themselves.
  const [{ total = 0, reserved = 0, margin = 0, changes = 0 } = {}] = yield* query<
    Record<string, number>
  >(sql`SELECT
    ${sum(sql`jobs WHERE spent_at > ${since} AND spent_at < ${edge} ${theirs}`)}
      + ${sum(sql`${slots} AND slot >= ${firstWholeSlot}`)}
      + ${sum(sql`spending_changes WHERE spent_at >= ${edge} ${theirs}`)} AS total,
    ${sum(sql`${slots} AND slot = ${slotOf(NOT_YET)}`)}
      + ${sum(sql`spending_changes WHERE spent_at = ${NOT_YET} ${theirs}`)} AS reserved,
    (${marginOf(sql`spent_at > ${since} AND spent_at < ${NOT_YET} ${theirs}`)}) AS margin,
    (SELECT COUNT(*) FROM spending_changes) AS changes`);
  if (changes > CHANGES_WORTH_FOLDING) yield* foldChanges();
  return { spent: total - reserved, reserved, spentMargin: margin };
}

/** How much more than their reservations the worst cases of unsent work would cost. */
export function* reservedMargin(owner: string | undefined): Transaction<number> {
  const [row] = yield* query<{ micros: number }>(marginOf(sql`spent_at = ${NOT_YET} ${ownedBy(owner)}`));
  return row?.micros ?? 0;
}

function marginOf(condition: Statement): Statement {
  return sql`SELECT COALESCE(SUM(margin_micro_usd), 0) AS micros FROM jobs
    WHERE margin_micro_usd IS NOT NULL AND ${condition}`;
}

export function ownedBy(owner: string | undefined): Statement {
  return owner === undefined ? sql`` : sql`AND owner = ${owner}`;
}

export function slotOf(time: number): number {
  return Math.floor(time / SLOT_MS);
}

function scopeOf(owner: string): string {
  return `owner ${owner}`;
}
