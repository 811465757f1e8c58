import { type AccountHealth, withoutStalePause } from "../job/account-health.ts";
import { limitedLane } from "../job/steps.ts";
import type { Lane } from "./ledger.ts";
import { anyJob, passGate } from "./rows.ts";
import { query, type Session, type Statement, sql, type Transaction } from "./sql.ts";

const MINUTE_MS = 60_000;
/** No ledger sends this many in a minute, so a limit this high has been lifted, and nothing need be counted for it. */
const LIFTED = 1_000_000;

/**
 * The name of an account's gate: the ledger row that its submits lock, and that pauses them after failures.
 */
export function accountGate(lane: string, keyId = ""): string {
  return `submit ${lane} ${keyId}`;
}

export function* readHealth(gate: string, { now }: Session): Transaction<AccountHealth> {
  const [row] = yield* query<{ closed_until: number; health: string | null }>(
    sql`SELECT closed_until, health FROM gates WHERE name = ${gate}`,
  );
  const stored: Partial<AccountHealth> = JSON.parse(row?.health ?? "{}");
  return withoutStalePause({ unknowns: 0, ...stored, closedUntil: row?.closed_until ?? 0 }, now);
}

/** Locks the gate only if something changes, so that healthy sends do not queue for it. */
export function* changeHealth(
  gate: string,
  change: (health: AccountHealth) => AccountHealth,
  session: Session,
): Transaction<void> {
  const glimpsed = yield* readHealth(gate, session);
  if (change(glimpsed) === glimpsed) return;
  yield* passGate(gate, session);
  const { closedUntil, ...rest } = change(yield* readHealth(gate, session));
  yield sql`UPDATE gates SET closed_until = ${closedUntil}, health = ${JSON.stringify(rest)} WHERE name = ${gate}`;
}

export interface Allowance {
  /** How many requests may leave now. */
  sends: number;
  /** If the gate is closed, how long until it opens. */
  opensInMs?: number;
  /** The request that leaves will test whether the account has recovered. */
  isPaused?: boolean;
}

export function* allowance({ name, keyId = "", limits }: Lane, session: Session): Transaction<Allowance> {
  const { now } = session;
  const { closedUntil, pause } = yield* readHealth(accountGate(name, keyId), session);
  if (closedUntil > now) return { sends: 0, opensInMs: closedUntil - now };

  // Claimed for sending, and not yet marked as sent.
  const connecting = sql`step = 'submit' AND due_at > ${now} AND lease IS NOT NULL`;
  if (pause?.probe && (yield* anyJob(sql`id = ${pause.probe} AND (state = 'submitting' OR (${connecting}))`)))
    return { sends: 0 };

  const account = sql`lane = ${name} AND key_id = ${keyId}`;
  // Ignore sends dated far in the future by a clock change, which would use up the limit until then.
  const recently = sql`sent_at BETWEEN ${now - MINUTE_MS} AND ${now + MINUTE_MS}`;
  const { inFlight = Infinity, perMinute = Infinity } = limits;
  const count = (condition: Statement, limit = 0): Statement =>
    limit >= LIFTED ? sql`0` : sql`(SELECT COUNT(*) FROM jobs WHERE ${condition})`;
  const [{ flying = 0, recent = 0, claimed = 0 } = {}] = yield* query<Record<string, number>>(sql`SELECT
    ${count(sql`${account} AND in_flight = 1`, inFlight)} AS flying,
    ${count(sql`${account} AND ${recently}`, perMinute)} AS recent,
    ${count(sql`lane IN (${name}, ${limitedLane(name)}) AND key_id = ${keyId} AND ${connecting}`)} AS claimed`);
  const sends = Math.min(inFlight - flying, perMinute - recent) - claimed;
  return pause ? { sends: Math.min(1, sends), isPaused: true } : { sends };
}
