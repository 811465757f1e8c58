import { admit } from "./admit.ts";
import { canTake, claim, recoverLostSends, renew, survey } from "./claim.ts";
import { clockWentBack, followingClock } from "./clock.ts";
import type { Claimed, ClaimRequest, Ledger } from "./ledger.ts";
import { getJobs, listJobs, spending, takenIds, unanswered } from "./reads.ts";
import { changeRecord, readRecord, readRecords } from "./records.ts";
import { selectJobs } from "./rows.ts";
import { LEDGER_FORMAT } from "./schema.ts";
import { type Database, sql, type Work } from "./sql.ts";
import { update } from "./update.ts";
import { expire, namesInUse, overview } from "./upkeep.ts";

/** The Ledger contract over any SQL database. */
export function sqlLedger(database: Database): Ledger {
  return {
    admit: (admission) => write(database, (session) => admit(admission, session)),
    claim: (request) => claimIfDue(database, request),
    renew: (claims, leaseMs) => write(database, (session) => renew(claims, leaseMs, session)),
    update: (changes) => write(database, (session) => update(changes, session)),

    get: (owner, ids) => database.read(() => getJobs(owner, ids)),
    members: (groupId) =>
      database.read(() => selectJobs(sql`group_id = ${groupId} ORDER BY round, position`)),
    list: (filter) => database.read(() => listJobs(filter)),
    unanswered: (lane, abandonedSince) => database.read(() => unanswered(lane, abandonedSince)),
    takenIds: (lane, ids) => database.read(() => takenIds(lane, ids)),
    spending: (windowMs, owner) => database.read(({ now }) => spending(now - windowMs, owner)),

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

async function claimIfDue(database: Database, request: ClaimRequest): Promise<Claimed> {
  if (!database.exists()) return { claims: [], nextDueInMs: undefined, blocked: false };
  const surveyed = await database.read(function* (session) {
    return database.hasLocalClock && (yield* clockWentBack(session)) ? undefined : yield* survey(session);
  });
  const { due, nextDueInMs } = surveyed ?? (await write(database, survey));
  const wanted = due.filter((work) => canTake(work, request));
  if (wanted.some(({ step }) => step === "recover")) await write(database, recoverLostSends);
  const claims = wanted.length > 0 ? await write(database, (session) => claim(wanted, request, session)) : [];
  return { claims, nextDueInMs, blocked: wanted.length > 0 };
}
