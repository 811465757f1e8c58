import { setImmediate } from "node:timers/promises";
import { accountLane } from "../job/steps.ts";
import { DEFAULT_WAITS, type Waits } from "../waits.ts";
import { accountGate, readHealth } from "./account-gate.ts";
import { admit } from "./admit.ts";
import { batched } from "./batched.ts";
import { blocksOf, membersOf } from "./blocks.ts";
import { headroom } from "./caps.ts";
import { claim, keepBack, recoverLostSends, renew } from "./claim.ts";
import { clockWentBack, followingClock } from "./clock.ts";
import { indexOlderJobs, listJobs, matchingMembers, purchases, totals } from "./history.ts";
import { readJournal, writeJournal } from "./journal.ts";
import { lapse } from "./lapse.ts";
import type { Claimed, ClaimRequest, Ledger, Total } from "./ledger.ts";
import { getJobs, takenIds, unanswered } from "./reads.ts";
import { changeRecord, readRecord, readRecords } from "./records.ts";
import { replace } from "./replace.ts";
import { latestClaim, readClaims } from "./row-claims.ts";
import { anyJob, selectJobs } from "./rows.ts";
import { LEDGER_FORMAT } from "./schema.ts";
import { type Database, sql, type Work } from "./sql.ts";
import { hasWork, type Survey, survey } from "./survey.ts";
import { update } from "./update.ts";
import { expire, namesInUse, overview } from "./upkeep.ts";

/** The Ledger contract over any SQL database. */
export function sqlLedger(database: Database, waits: Waits = DEFAULT_WAITS): Ledger {
  // Calls that wait for a job all look at the same moments, and then share one query.
  const getOne = batched(async (ids: string[]) => {
    const jobs = await database.read(() => getJobs([...new Set(ids)]));
    return ids.map((id) => jobs.filter((job) => job.id === id || job.handle?.id === id));
  });
  return {
    admit: (admission) => write(database, (session) => admit(admission, session, waits)),
    replace: (replacement) => write(database, (session) => replace(replacement, session)),
    headroom: (owner, caps) => write(database, (session) => headroom(owner, caps, session)),
    claim: (request) => claimIfDue(database, request, waits),
    hasWork: async (lanes) =>
      database.exists() && database.read((session) => hasWork(lanes, waits.lapseMs, session)),
    renew: (claims, leaseMs) => write(database, (session) => renew(claims, leaseMs, session)),
    update: async (changes) =>
      changes.length === 0 ? [] : write(database, (session) => update(changes, session, waits)),

    writeJournal: (entries) => write(database, (session) => writeJournal(entries, session)),
    readJournal: (id, from) => database.read(() => readJournal(id, from)),

    get: async (owner, ids) => {
      const [first, second] = ids;
      if (first === undefined) return [];
      const jobs = await (second === undefined ? getOne(first) : database.read(() => getJobs(ids)));
      return jobs.filter((job) => job.owner === owner);
    },
    members: (groupId, block) => database.read(() => membersOf(groupId, block)),
    blocks: (groupId) => database.read(() => blocksOf(groupId)),
    latestClaim: () => database.read(latestClaim),
    readClaims: (filter) => database.read(() => readClaims(filter)),
    list: (filter) =>
      filter.text ? readIndexed(database, () => listJobs(filter)) : database.read(() => listJobs(filter)),
    matchingMembers: (groupId, text, limit) => database.read(() => matchingMembers(groupId, text, limit)),
    unanswered: (lane, abandonedSince) => database.read(() => unanswered(lane, abandonedSince)),
    takenIds: (lane, ids) => database.read(() => takenIds(lane, ids)),
    pauseFor: async (job) =>
      (await database.read((session) => readHealth(accountGate(accountLane(job), job.route.keyId), session)))
        .pause,
    stuckIn: async (folder) =>
      (
        await database.read(() => selectJobs(sql`full_folder = ${folder} AND state = 'collecting' LIMIT 1`))
      )[0],
    spending: async (windowMs, owner) => {
      const rows = await database.read((session) =>
        totals({ owner, since: Math.min(session.now, session.now - windowMs + 1) }, undefined, session),
      );
      return rows.map(({ part: _part, ...row }) => row);
    },
    totals: (filter, by) => {
      const work: Work<Total[]> = (session) => totals(filter, by, session);
      return by === "model" ? readIndexed(database, work) : database.read(work);
    },
    purchases: (filter, after) => database.read((session) => purchases(filter, after, session)),

    readRecord: (key) => database.read(() => readRecord(key)),
    readRecords: (owner, kind) => database.read(() => readRecords(owner, kind)),
    changeRecord: (key, change) => write(database, (session) => changeRecord(key, change, session)),

    overview: () => database.read(overview),
    expire: (ageMs) => write(database, (session) => expire(ageMs, session)),
    namesInUse: (ageMs) => namesInUse(database, ageMs),

    check: async () => {
      await database.verify();
      return `${database.description}, format ${LEDGER_FORMAT}`;
    },
    close: () => database.close(),
  };
}

function write<Result>(database: Database, work: Work<Result>): Promise<Result> {
  return database.write(database.hasLocalClock ? followingClock(work) : work);
}

/** First indexes what older versions have added, in short transactions, so that other processes get their turns. */
async function readIndexed<Result>(database: Database, work: Work<Result>): Promise<Result> {
  let isBehind = await database.read(() => anyJob(sql`model IS NULL`));
  while (isBehind) {
    isBehind = (await write(database, indexOlderJobs)) > 0;
    await setImmediate();
  }
  return database.read(work);
}

async function claimIfDue(database: Database, request: ClaimRequest, waits: Waits): Promise<Claimed> {
  if (!database.exists()) return { claims: [], nextDueInMs: undefined, blocked: false };
  const look: Work<Survey> = (session) => survey(request, waits.lapseMs, session);
  const surveyed = await database.read(function* (session) {
    return database.hasLocalClock && (yield* clockWentBack(session)) ? undefined : yield* look(session);
  });
  const { due, lostSends, lapsed, limited, nextDueInMs } = surveyed ?? (await write(database, look));
  if (lostSends) await write(database, (session) => recoverLostSends(waits, session));
  if (lapsed) {
    // Nothing is claimed until all of them have been ended.
    await write(database, (session) => lapse(waits, session));
    return { claims: [], nextDueInMs: 0, blocked: true };
  }
  if (due.length === 0) return { claims: [], nextDueInMs, blocked: limited || lostSends };
  const { claims, refusals } = await write(database, (session) => claim(due, request, session));
  // This locks groups, which a claim must not. If it fails, the claims stand and the others are refused again.
  if (refusals.length > 0)
    await write(database, (session) => keepBack(refusals, waits, session)).catch(() => undefined);
  return { claims, nextDueInMs, blocked: true };
}
