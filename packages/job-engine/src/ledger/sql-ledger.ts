import { admit } from "./admit.ts";
import { canTake, claim, recoverLostSends, renew, survey } from "./claim.ts";
import type { Claimed, ClaimRequest, Ledger } from "./ledger.ts";
import { getJobs, listJobs, spending, takenIds } from "./reads.ts";
import { changeRecord, readRecord, readRecords } from "./records.ts";
import { selectJobs } from "./rows.ts";
import { LEDGER_FORMAT } from "./schema.ts";
import { type Database, sql } from "./sql.ts";
import { update } from "./update.ts";
import { expire, namesInUse, overview } from "./upkeep.ts";

/** The Ledger contract over any SQL database. */
export function sqlLedger(database: Database): Ledger {
  return {
    admit: (admission) => database.write((session) => admit(admission, session)),
    claim: (request) => claimIfDue(database, request),
    renew: (claims, leaseMs) => database.write((session) => renew(claims, leaseMs, session)),
    update: (changes) => database.write((session) => update(changes, session)),

    get: (owner, ids) => database.read(() => getJobs(owner, ids)),
    members: (groupId) =>
      database.read(() => selectJobs(sql`group_id = ${groupId} ORDER BY round, position`)),
    list: (filter) => database.read(() => listJobs(filter)),
    unanswered: (lane) =>
      database.read(() => selectJobs(sql`lane = ${lane} AND step IN ('recover', 'find')`)),
    takenIds: (lane, ids) => database.read(() => takenIds(lane, ids)),
    spending: (windowMs, owner) => database.read(({ now }) => spending(now - windowMs, owner)),

    readRecord: (key) => database.read(() => readRecord(key)),
    readRecords: (owner, kind) => database.read(() => readRecords(owner, kind)),
    changeRecord: (key, change) => database.write((session) => changeRecord(key, change, session)),

    overview: () => database.read(overview),
    expire: (ageMs) => database.write((session) => expire(ageMs, session)),
    namesInUse: (ageMs) => namesInUse(database, ageMs),

    check: async () => {
      await database.verify();
      return `${database.description}, format ${LEDGER_FORMAT}`;
    },
    close: () => database.close(),
  };
}

async function claimIfDue(database: Database, request: ClaimRequest): Promise<Claimed> {
  if (!database.exists()) return { claims: [], nextDueInMs: undefined, blocked: false };
  const { due, nextDueInMs } = await database.read(survey);
  const wanted = due.filter((work) => canTake(work, request));
  if (wanted.some(({ step }) => step === "recover")) await database.write(recoverLostSends);
  const claims = wanted.length > 0 ? await database.write((session) => claim(wanted, request, session)) : [];
  return { claims, nextDueInMs, blocked: wanted.length > 0 };
}
