import { type Caps, countsAsSpending, fromMicros, toMicros } from "@longhaul/contracts";
import { minBy, sumBy } from "es-toolkit";
import { dayTotal, reservedMargin } from "./day-totals.ts";
import { type Admission, BUDGET_RECORD, type Headroom, type Verdict } from "./ledger.ts";
import { readRecord } from "./records.ts";
import { passGate } from "./rows.ts";
import type { Session, Transaction } from "./sql.ts";

export interface Cap {
  scope: keyof Caps;
  capUsd: number;
  /** Whose spending it counts. Undefined for everyone's. */
  owner: string | undefined;
}

export function* readBudget(): Transaction<number | undefined> {
  return (yield* readRecord(BUDGET_RECORD)) as number | undefined;
}

export function capsOn(owner: string, caps: Caps, budget = Infinity): Cap[] {
  const all: Cap[] = [
    { scope: "totalUsd", capUsd: Math.min(caps.totalUsd ?? Infinity, budget), owner: undefined },
    { scope: "ownerUsd", capUsd: caps.ownerUsd ?? Infinity, owner },
  ];
  return all.filter(({ capUsd }) => capUsd !== Infinity);
}

export function* headroom(owner: string, caps: Caps, session: Session): Transaction<Headroom | undefined> {
  yield* passGate("budget", session);
  const rooms: Headroom[] = [];
  for (const { scope, capUsd, owner: whose } of capsOn(owner, caps, yield* readBudget())) {
    // This is read first: a job that is sent in between then counts twice, and not never.
    const unsentMargin = yield* reservedMargin(whose);
    const { spent, reserved, spentMargin } = yield* dayTotal(whose, session);
    const left = toMicros(capUsd) - spent - reserved - spentMargin - unsentMargin;
    rooms.push({ scope, capUsd, usd: fromMicros(Math.max(0, left)) });
  }
  return minBy(rooms, ({ usd }) => usd);
}

/**
 * An order is judged by estimates, and its worst case is checked as it is sent. An expense has no later check, so
 * worst cases count here.
 */
export function* checkCaps(
  { job, members, toleranceUsd = 0 }: Admission,
  caps: readonly Cap[],
  session: Session,
): Transaction<Verdict | undefined> {
  const costs = (members ?? [job]).filter(countsAsSpending).map(({ cost }) => cost);
  if (costs.every(({ basis }) => basis === "invoice")) return undefined;
  const isExpense = job.kind === "expense";
  const estimate = sumBy(costs, ({ usd }) => toMicros(usd ?? 0)) - toMicros(toleranceUsd);
  const wanted = isExpense && job.worstUsd ? toMicros(job.worstUsd) : estimate;

  for (const { scope, capUsd, owner } of caps) {
    if (costs.some(({ basis }) => basis === "unknown")) return { outcome: "unbounded", capUsd };
    const { spent, reserved, spentMargin } = yield* dayTotal(owner, session);
    const taken = spent + reserved + (isExpense ? spentMargin : 0);
    if (wanted > 0 && taken + wanted > toMicros(capUsd))
      return { outcome: "over_cap", capUsd, spentUsd: fromMicros(taken), scope };
  }
  return undefined;
}
