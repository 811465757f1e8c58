import type { Job } from "@longhaul/contracts";
import { countsAsSpending, DAY_MS, fromMicros, toMicros } from "@longhaul/contracts";
import { sumBy } from "es-toolkit";
import { patched } from "../job/outcomes.ts";
import { absorbsRepeat, nextStep } from "../job/steps.ts";
import { transition } from "../job/transition.ts";
import { type Admission, BUDGET_RECORD, type Caps, type Verdict } from "./ledger.ts";
import { readRecord } from "./records.ts";
import { hasClaims, insertClaims } from "./row-claims.ts";
import { insertJob, passGate, selectJobs, storeJob } from "./rows.ts";
import { query, type Session, type Statement, sql, type Transaction } from "./sql.ts";

export function* admit(admission: Admission, session: Session): Transaction<Verdict> {
  const { members = [], claims = [], claimsRead, retry, continues } = admission;
  const { owner } = admission.job;
  const { now } = session;
  yield* passGate("budget", session);

  const { identity, earlier, nextTake } = yield* findRepeat(admission, now);
  if (earlier) return { outcome: "repeated", job: earlier, nextTake };
  if (claimsRead && (yield* hasClaims({ owner, scopes: claimsRead.scopes, after: claimsRead.upTo })))
    return { outcome: "stale" };

  let job = stamped(admission.job, now);
  if (retry || continues) {
    const [group = admission.job] = yield* selectJobs(sql`id = ${job.id} ${session.forUpdate}`);
    job = withNextRound(group, admission, now);
    if (job === group) return continues ? { outcome: "stale" } : { outcome: "repeated", job, nextTake };
  }

  const refusal = yield* checkCaps(admission, now);
  if (refusal) return refusal;
  if (admission.preview) return { outcome: "admitted", job, nextTake };

  yield* retry || continues ? storeJob(job) : insertJob(job);
  for (const member of members) yield* insertJob(stamped({ ...member, round: job.round }, now));
  yield* insertClaims(
    claims.map((claim) => ({ ...claim, owner })),
    session,
  );
  if (identity) {
    yield sql`INSERT INTO requests (owner, fingerprint, take, job_id, round)
      VALUES (${owner}, ${identity.fingerprint}, ${identity.take}, ${job.id}, ${job.round})
      ON CONFLICT (owner, fingerprint, take) DO UPDATE SET job_id = excluded.job_id, round = excluded.round`;
  }
  return { outcome: "admitted", job, nextTake };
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
  nextTake: number;
}

/**
 * A group with the same requests but different outputs is not a repeat. It gets its own identity, and reuses
 * the rows.
 */
function* findRepeat({ job, identity }: Admission, now: number): Transaction<Repeat> {
  if (!identity) return { identity, nextTake: 1 };
  const takes = yield* liveTakes(job.owner, identity.fingerprint, now);
  const own = { ...identity, fingerprint: `${identity.fingerprint} ${job.variant}` };
  const ownTakes = job.variant ? yield* liveTakes(job.owner, own.fingerprint, now) : new Map<number, Job>();
  let nextTake = identity.take + 1;
  while (takes.has(nextTake) || ownTakes.has(nextTake)) nextTake += 1;

  const earlier = ownTakes.get(identity.take) ?? takes.get(identity.take);
  const differs = job.variant && earlier?.variant && earlier.variant !== job.variant;
  return differs ? { identity: own, nextTake } : { identity, earlier, nextTake };
}

function stamped(job: Job, now: number): Job {
  return { ...job, createdAt: now, dueAt: nextStep(job) ? now : undefined };
}

/** The jobs that this request would repeat, by take. */
function* liveTakes(owner: string, fingerprint: string, now: number): Transaction<Map<number, Job>> {
  const same = sql`requests.owner = ${owner} AND fingerprint = ${fingerprint}`;
  const requests = yield* query<{ take: number; job_id: string; round: number }>(
    sql`SELECT take, job_id, round FROM requests WHERE ${same}`,
  );
  const jobs = yield* selectJobs(sql`id IN (SELECT job_id FROM requests WHERE ${same})`);
  const byId = new Map(jobs.map((job) => [job.id, job]));
  return new Map(
    requests.flatMap(({ take, job_id, round }) => {
      const job = byId.get(job_id);
      return job && absorbsRepeat(job, round, now) ? [[take, job]] : [];
    }),
  );
}

function* checkCaps({ job, members, caps }: Admission, now: number): Transaction<Verdict | undefined> {
  const costs = (members ?? [job]).filter(countsAsSpending).map(({ cost }) => cost);
  if (costs.every(({ basis }) => basis === "invoice")) return undefined;
  const wanted = sumBy(costs, ({ usd }) => toMicros(usd ?? 0));

  const budget = (yield* readRecord(BUDGET_RECORD)) as number | undefined;
  const scopes: [scope: keyof Caps, capUsd: number, whose: Statement][] = [
    ["totalUsd", Math.min(caps.totalUsd ?? Infinity, budget ?? Infinity), sql``],
    ["ownerUsd", caps.ownerUsd ?? Infinity, sql`AND owner = ${job.owner}`],
  ];
  for (const [scope, capUsd, whose] of scopes) {
    if (capUsd === Infinity) continue;
    if (costs.some(({ basis }) => basis === "unknown")) return { outcome: "unbounded", capUsd };
    const [row] = yield* query<{ spent: number | null }>(
      sql`SELECT SUM(micro_usd) AS spent FROM jobs WHERE spent_at > ${now - DAY_MS} ${whose}`,
    );
    const spent = row?.spent ?? 0;
    if (spent + wanted > toMicros(capUsd))
      return { outcome: "over_cap", capUsd, spentUsd: fromMicros(spent), scope };
  }
  return undefined;
}
