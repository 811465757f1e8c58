import type { Job } from "@longhaul/contracts";
import { partition, sumBy } from "es-toolkit";
import type { Cause, Loss } from "./causes.ts";
import {
  type Aftermath,
  type DirectRow,
  groupBy,
  isBatchOfCells,
  isDirect,
  isLostRow,
  paidJobs,
  reasonOf,
  tagOf,
} from "./evidence.ts";
import { causeOfPlanned, type History } from "./planned-losses.ts";
import type { Purchase } from "./purchase.ts";
import { stepTablesIn } from "./step-tables.ts";
import { type Arrival, refusalIn } from "./traffic.ts";

interface Witnesses {
  traffic: { arrivals: readonly Arrival[]; refusals: number };
  network: { cuts: readonly number[] };
}

/** An outage closes idle connections, and one of them may have just been given a request that was not yet read. */
const AROUND_A_CUT_MS = 3_000;
const ABANDONED = "Abandoned. It may still have been billed.";
const SENDER_DIED = "The process that was sending it stopped";

/** The cause of every loss. */
export function causesOfLoss(
  history: Pick<Aftermath, "orders" | "purchases" | "jobs" | "directRows"> & History,
  { traffic, network }: Witnesses,
): Map<Loss, Cause> {
  const { jobs, directRows } = history;
  const purchases = paidJobs(jobs);
  const arrivals = groupBy(traffic.arrivals, ({ key }) => key);
  const byKey = groupBy(
    purchases.filter((job) => !isDirect(job)),
    (job) => (arrivals.has(job.id) ? job.id : tagOf(job)),
  );
  const byPrompt = groupBy(directRows, ({ prompt }) => prompt);
  const reached = new Set<Loss>([
    ...[...byKey].flatMap(([key, twins]) => whichArrived(twins, arrivals.get(key) ?? [])),
    ...[...byPrompt].flatMap(([prompt, twins]) => whichRowsArrived(twins, arrivals.get(prompt) ?? [])),
  ]);

  // An upload or a request for an invoice has no tag, and is known by the refusal that its job quotes.
  const lost = purchases.filter(({ state }) => state === "failed" || state === "unknown");
  const unsent = lost.filter((job) => !job.ready && !isHalted(job));
  for (const [number = Infinity, [job]] of groupBy(unsent, ({ error }) => refusalIn(error)))
    if (job && number <= traffic.refusals) reached.add(job);

  const stoppedBy = (job: Job, other: Job): boolean =>
    reached.has(other) &&
    other.groupId === job.groupId &&
    other.round === job.round &&
    job.error === `Not sent: ${other.error}` &&
    other.error?.includes("HTTP 401") === true;
  const causeOf = (job: Job): Cause => {
    if (reached.has(job)) return "its request reached the fake";
    if (lost.some((other) => stoppedBy(job, other))) return "its group's key was refused";
    if (job.state !== "unknown") return "unexplained";
    if (wasResetByCut(job, network)) return "cut off as the network went";
    return whyNeverArrived(job.error, [job.sentAt, job.sentAt], network);
  };
  const causeOfRow = (row: DirectRow): Cause => {
    if (reached.has(row)) return "its request reached the fake";
    if (row.outcome !== "sent") return "unexplained";
    // A journal has no times, so the row may have been marked at any moment of its purchase.
    return whyNeverArrived(reasonOf(row), [row.job.sentAt, row.job.endedAt], network);
  };
  const causes = new Map<Loss, Cause>([
    ...lost.map((job): [Loss, Cause] => [job, causeOf(job)]),
    ...directRows.filter(isLostRow).map((row): [Loss, Cause] => [row, causeOfRow(row)]),
    ...causesAmongCopies(jobs, history.purchases),
  ]);

  for (const table of stepTablesIn(history)) {
    for (const job of table.members.filter(({ planned, state }) => planned && state === "failed")) {
      if (job.withheld) continue;
      const wasStopped = lost.some((other) => stoppedBy(job, other));
      causes.set(
        job,
        wasStopped ? "its group's key was refused" : causeOfPlanned(job, table, causes, history),
      );
    }
  }
  return causes;
}

/**
 * Node accepts one connection in each turn of its event loop, so a busy fake leaves requests in the kernel's queue for
 * seconds. An outage resets them all, however long ago they were sent.
 */
function wasResetByCut({ error = "", endedAt = 0 }: Job, { cuts }: Witnesses["network"]): boolean {
  return (
    error.includes("ECONNRESET") && cuts.some((cut) => endedAt >= cut && endedAt < cut + AROUND_A_CUT_MS)
  );
}

/** Of a request in doubt, which was marked as sent between two times. */
function whyNeverArrived(
  reason: string | undefined,
  [from = 0, to = from]: (number | undefined)[],
  { cuts }: Witnesses["network"],
): Cause {
  if (reason?.startsWith(SENDER_DIED)) return "killed before its first byte";
  const metCut = cuts.some((cut) => cut > from - AROUND_A_CUT_MS && cut < to + AROUND_A_CUT_MS);
  return metCut ? "cut off as the network went" : "unexplained";
}

/** A member that buys nothing has no request to lose. Its holder's own loss needs a cause like any other. */
function causesAmongCopies(jobs: readonly Job[], purchases: readonly Purchase[]): [Job, Cause][] {
  const byId = new Map(jobs.map((job) => [job.id, job]));
  return jobs
    .filter(({ reuse, planned, state }) => reuse && !planned && (state === "failed" || state === "unknown"))
    .map((job) => {
      const holder = byId.get(job.reuse?.holders[0] ?? "");
      const isExplained = holder && job.state === "failed" && gaveNothing(holder, job, purchases);
      return [job, isExplained ? "the job that held its row gave no result" : "unexplained"];
    });
}

function gaveNothing(holder: Job, copy: Job, purchases: readonly Purchase[]): boolean {
  const { state, notices, copiesAsked } = holder;
  const { facts, error = "" } = copy;
  if (state !== "succeeded" || lacksRow(holder, copy, purchases)) return true;
  // It was in doubt at the time. A late search, a repeat or a sender that had only lost its lease then brought its result.
  const wasFound = notices.some((notice) => notice.includes("receipt was lost"));
  // A cancel in between replaces the words about the sender with its own.
  const wasAbandoned = holder.cancel !== undefined && error.includes(ABANDONED);
  const wasRevived = wasFound || copiesAsked > 0 || error.includes(SENDER_DIED) || wasAbandoned;
  const wasInDoubt = facts.isOwnBatch
    ? facts.standing === "in_doubt"
    : error.includes("may have been billed");
  return wasRevived && wasInDoubt;
}

/** A batch of cells has one file for them all, so the fake is asked which rows it failed. */
function lacksRow(holder: Job, copy: Job, purchases: readonly Purchase[]): boolean {
  const { holderRole } = copy.facts;
  if (!isBatchOfCells(holder))
    return Boolean(holderRole) && !holder.files.some(({ role }) => role === holderRole);
  const { rows = [] } = purchases.find(({ id }) => id === holder.handle?.id) ?? {};
  return rows.some(({ request, delivered }) => request === tagOf(copy) && !delivered);
}

/**
 * A repeat or a retry makes several jobs of one tag, and each needs an arrival of its own. One that was told to come
 * back later explains no failure. It explains an `unknown` job, whose sender may have died before it could note that
 * answer, only if no send of the tag is missing.
 */
function whichArrived(jobs: readonly Job[], arrivals: readonly Arrival[]): Job[] {
  const answered = arrivals.filter((arrival) => !wasPutOff(arrival));
  const sent = jobs.filter((job) => job.sends > 0 && !isHalted(job));
  const taken = sent.filter((job) => job.handle || job.state === "succeeded");
  const [failed = [], unknown = []] = ["failed", "unknown"].map((state) =>
    sent.filter((job) => job.state === state && !job.handle),
  );
  const noneIsMissing = arrivals.length >= sumBy(jobs, ({ sends }) => sends);
  return [...[...taken, ...failed, ...unknown].slice(0, answered.length), ...(noneIsMissing ? unknown : [])];
}

/**
 * Each entry for one prompt needs an arrival of its own too. A refused key leaves no entry, and explains only the
 * failure of a whole purchase that began with that row.
 */
function whichRowsArrived(rows: readonly DirectRow[], arrivals: readonly Arrival[]): Loss[] {
  const [refused, others] = partition(
    arrivals,
    ({ fault }) => fault?.kind === "reply" && fault.status === 401,
  );
  const entered = ["answered", "failed", "sent"].flatMap((wanted) =>
    rows.filter(({ outcome }) => outcome === wanted),
  );
  const failed = rows.flatMap(({ job, place }) =>
    place === 0 && job.state === "failed" && !isHalted(job) ? job : [],
  );
  return [
    ...entered.slice(0, others.filter((arrival) => !wasPutOff(arrival)).length),
    ...failed.slice(0, refused.length),
  ];
}

function wasPutOff({ fault }: Arrival): boolean {
  return fault?.kind === "throttle" || fault?.kind === "overload";
}

function isHalted({ error }: Job): boolean {
  return error?.startsWith("Not sent: ") === true;
}
