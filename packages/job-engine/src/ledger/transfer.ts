import type { Job, StoredClaim } from "@longhaul/contracts";
import { LonghaulError } from "@longhaul/contracts";
import { HOUSEKEEPING } from "./ledger.ts";
import { insertClaims } from "./row-claims.ts";
import { countJobs, insertJob, passGate, selectJobs } from "./rows.ts";
import type { Session } from "./sql.ts";
import { query, sql, type Transaction } from "./sql.ts";

/** All that a ledger holds, apart from its own housekeeping. */
export interface Contents {
  jobs: Job[];
  requests: { owner: string; fingerprint: string; take: number; job_id: string; round: number }[];
  records: { owner: string; kind: string; key: string; value: string; changed_at: number }[];
  /** Oldest first. */
  claims: (StoredClaim & { owner: string })[];
}

/** Reads everything, and in the same transaction unschedules unsent jobs so that no runner claims them. */
export function* handOver(): Transaction<Contents> {
  if ((yield* countJobs(sql`state = 'submitting'`)) > 0) {
    throw new LonghaulError("A request of the embedded ledger is being sent", {
      remedy:
        "Stop the servers that use it, and run `mcp-jobs stop`. If one crashed, run `mcp-jobs worker` on it for a moment first",
    });
  }
  yield sql`UPDATE jobs SET step = NULL, due_at = NULL, lease = NULL WHERE state IN ('queued', 'awaiting_payment')
    OR (state = 'collecting' AND lane LIKE 'group % extended')`;
  return {
    jobs: yield* selectJobs(sql`1 = 1`),
    requests: yield* query(sql`SELECT * FROM requests`),
    records: yield* query(sql`SELECT * FROM records WHERE kind <> ${HOUSEKEEPING.kind}`),
    claims: yield* query(sql`SELECT owner, scope, job_id AS "jobId", role, keys FROM claims ORDER BY number`),
  };
}

/** Skips what is already there, so it can be repeated. Returns the number of jobs added. */
export function* takeIn(
  { jobs, requests, records, claims }: Contents,
  session: Session,
): Transaction<number> {
  yield* passGate("budget", session);
  const added = new Set<string>();
  for (const job of jobs) {
    if ((yield* countJobs(sql`id = ${job.id}`)) > 0) continue;
    yield* insertJob({ ...job, lease: undefined });
    added.add(job.id);
  }
  yield* insertClaims(
    claims.filter(({ jobId }) => added.has(jobId)),
    session,
  );
  for (const { owner, fingerprint, take, job_id, round } of requests) {
    yield sql`INSERT INTO requests (owner, fingerprint, take, job_id, round)
      VALUES (${owner}, ${fingerprint}, ${take}, ${job_id}, ${round}) ON CONFLICT DO NOTHING`;
  }
  for (const { owner, kind, key, value, changed_at } of records) {
    yield sql`INSERT INTO records (owner, kind, key, value, changed_at)
      VALUES (${owner}, ${kind}, ${key}, ${value}, ${changed_at}) ON CONFLICT DO NOTHING`;
  }
  return added.size;
}
