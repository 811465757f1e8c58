import type { Caps, Job } from "@longhaul/contracts";
import { absorbsRepeat } from "@longhaul/contracts";
import { sumBy } from "es-toolkit";
import { patched } from "../job/outcomes.ts";
import { nextStep } from "../job/steps.ts";
import { transition } from "../job/transition.ts";
import type { Waits } from "../waits.ts";
import { capsOn, checkCaps, readBudget } from "./caps.ts";
import { foldChanges } from "./day-totals.ts";
import type { Admission, Verdict } from "./ledger.ts";
import { insertClaims, isAnyTaken } from "./row-claims.ts";
import { insertJob, passGate, selectJobs, storeJob } from "./rows.ts";
import { list, query, type Session, sql, type Transaction } from "./sql.ts";
import { readTurns } from "./turns.ts";
import { waitingAmong } from "./waiters.ts";

export function* admit(admission: Admission, session: Session, waits: Waits): Transaction<Verdict> {
  const { members = [], claims = [], claimsRead, retry, continues } = admission;
  const { owner } = admission.job;
  const { now } = session;
  // Every order queues at the gate, so what needs no lock is read before it.
  const turnFor = yield* readTurns(members[0] ?? admission.job);
  yield* passGate("budget", session);

  const { identity, earlier, expired, nextTake } = yield* findRepeat(admission, now);
  if (earlier) return { outcome: "repeated", job: earlier, nextTake };
  if (claimsRead && (yield* isAnyTaken(claims, { owner, scopes: claimsRead.scopes, after: claimsRead.upTo })))
    return { outcome: "stale" };

  const caps = capsOn(owner, admission.caps, yield* readBudget());
  const stamped = (job: Job): Job => stamp(job, caps.length > 0 ? admission.caps : undefined, now);

  let job = stamped(admission.job);
  if (retry || continues) {
    const [group = admission.job] = yield* selectJobs(sql`id = ${job.id} ${session.forUpdate}`);
    job = withNextRound(group, admission, now);
    if (job === group) return continues ? { outcome: "stale" } : { outcome: "repeated", job, nextTake };
  }

  const refusal = yield* checkCaps(admission, caps, session);
  if (refusal) return refusal;
  const verdict = { outcome: "admitted", job, nextTake, earlier: expired } as const;
  if (admission.preview) return verdict;

  const turn = turnFor(stamped(members[0] ?? job));
  yield* retry || continues ? storeJob(job) : insertJob(job, turn);
  const waiting = waitingAmong(members, now, waits);
  for (const [place, member] of members.entries())
    yield* insertJob(waiting(stamped({ ...member, round: job.round })), turn + place);
  yield* insertClaims(
    claims.map((claim) => ({ ...claim, owner })),
    session,
  );
  if (identity) {
    yield sql`INSERT INTO requests (owner, fingerprint, take, job_id, round)
      VALUES (${owner}, ${identity.fingerprint}, ${identity.take}, ${job.id}, ${job.round})
      ON CONFLICT (owner, fingerprint, take) DO UPDATE SET job_id = excluded.job_id, round = excluded.round`;
  }
  // Without a cap nothing else reads the log, which would grow. Single jobs add too little to fold it each time.
  if (members.length > 0 || Math.random() < 1 / 16) yield* foldChanges();
  return verdict;
}

/** A job as it enters the ledger. `caps` are given where a cap or the stored budget applies. */
export function stamp(job: Job, caps: Caps | undefined, now: number): Job {
  const isCapped = caps && job.kind === "purchase" && job.cost.basis !== "invoice";
  return patched(job, {
    createdAt: now,
    dueAt: nextStep(job) ? now : undefined,
    limits: isCapped ? { ...job.limits, caps } : job.limits,
  });
}

/** Returns `stored` itself if the group has changed since the round was planned. */
function withNextRound(stored: Job, { job, members = [], continues }: Admission, now: number): Job {
  if (stored.round !== job.round || (continues && stored.lease?.token !== job.lease?.token)) return stored;
  const units = sumBy(members, (member) => member.units);
  const next = transition(stored, continues ? { type: "continued", units } : { type: "retried" }, now);
  if (next === stored) return stored;
  return patched(next, {
    allowance: job.allowance,
    extended: job.extended,
    notices: [...new Set([...next.notices, ...job.notices])],
  });
}

interface Repeat {
  identity: Admission["identity"];
  earlier?: Job;
  /** The job that this would have repeated, had it come in time. */
  expired?: Job;
  nextTake: number;
}

/**
 * A group with the same requests but different outputs is not a repeat. It gets its own identity, and reuses
 * the rows.
 */
function* findRepeat({ job, identity }: Admission, now: number): Transaction<Repeat> {
  if (!identity) return { identity, nextTake: 1 };
  const { live: takes, expired } = yield* takesOf(job.owner, identity.fingerprint, now);
  const own = { ...identity, fingerprint: `${identity.fingerprint} ${job.variant}` };
  const ownTakes = job.variant
    ? (yield* takesOf(job.owner, own.fingerprint, now)).live
    : new Map<number, Job>();
  let nextTake = identity.take + 1;
  while (takes.has(nextTake) || ownTakes.has(nextTake)) nextTake += 1;

  const earlier = ownTakes.get(identity.take) ?? takes.get(identity.take);
  const differs = job.variant && earlier?.variant && earlier.variant !== job.variant;
  return differs
    ? { identity: own, nextTake }
    : { identity, earlier, expired: expired.get(identity.take), nextTake };
}

/** By take, the jobs that this request would repeat, and those that bought it too long ago. */
function* takesOf(
  owner: string,
  fingerprint: string,
  now: number,
): Transaction<Record<"live" | "expired", Map<number, Job>>> {
  const requests = yield* query<{ take: number; job_id: string; round: number }>(
    sql`SELECT take, job_id, round FROM requests WHERE owner = ${owner} AND fingerprint = ${fingerprint}`,
  );
  const ids = requests.map(({ job_id }) => job_id);
  const jobs = ids.length === 0 ? [] : yield* selectJobs(sql`id IN (${list(ids)})`);
  const byId = new Map(jobs.map((job) => [job.id, job]));
  const takes = { live: new Map<number, Job>(), expired: new Map<number, Job>() };
  for (const { take, job_id, round } of requests) {
    const job = byId.get(job_id);
    if (job && absorbsRepeat(job, round, now)) takes.live.set(take, job);
    else if (job && absorbsRepeat(job, round, job.endedAt ?? now)) takes.expired.set(take, job);
  }
  return takes;
}
