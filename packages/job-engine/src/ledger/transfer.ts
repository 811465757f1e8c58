import type { Job } from "@longhaul/contracts";
import { LonghaulError } from "@longhaul/contracts";
import { HOUSEKEEPING } from "./ledger.ts";
import { countJobs, insertJob, selectJobs } from "./rows.ts";
import { query, sql, type Transaction } from "./sql.ts";

/** All that a ledger holds, apart from its own housekeeping. */
export interface Contents {
  jobs: Job[];
  requests: { owner: string; fingerprint: string; take: number; job_id: string; round: number }[];
  records: { owner: string; kind: string; key: string; value: string; changed_at: number }[];
}

/** Reads everything, and in the same transaction takes what is unsent out of every runner's sight. */
export function* handOver(): Transaction<Contents> {
  if ((yield* countJobs(sql`state = 'submitting'`)) > 0) {
    throw new LonghaulError("A request of the embedded ledger is being sent", {
      remedy:
        "Stop the servers that use it, and run `mcp-jobs stop`. If one crashed, run `mcp-jobs worker` on it for a moment first",
    });
  }
  yield sql`UPDATE jobs SET step = NULL, due_at = NULL, lease = NULL WHERE state IN ('queued', 'awaiting_payment')`;
  return {
    jobs: yield* selectJobs(sql`1 = 1`),
    requests: yield* query(sql`SELECT * FROM requests`),
    records: yield* query(sql`SELECT * FROM records WHERE kind <> ${HOUSEKEEPING.kind}`),
  };
}

/** Leaves alone what is there already, so it can be repeated. Gives the number of jobs that were new. */
export function* takeIn({ jobs, requests, records }: Contents): Transaction<number> {
  let added = 0;
  for (const job of jobs) {
    if ((yield* countJobs(sql`id = ${job.id}`)) > 0) continue;
    yield* insertJob({ ...job, lease: undefined });
    added += 1;
  }
  for (const { owner, fingerprint, take, job_id, round } of requests) {
    yield sql`INSERT INTO requests (owner, fingerprint, take, job_id, round)
      VALUES (${owner}, ${fingerprint}, ${take}, ${job_id}, ${round}) ON CONFLICT DO NOTHING`;
  }
  for (const { owner, kind, key, value, changed_at } of records) {
    yield sql`INSERT INTO records (owner, kind, key, value, changed_at)
      VALUES (${owner}, ${kind}, ${key}, ${value}, ${changed_at}) ON CONFLICT DO NOTHING`;
  }
  return added;
}
