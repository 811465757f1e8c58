import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Sandbox } from "@longhaul/testing";
import Database from "libsql";

export interface AdmittedRequest {
  fingerprint: string;
  id: string;
  provider: string;
  finisher: string | null;
}

/** Oldest first. It reads only what the release reads, and uses none of the engine, which is what is being checked. */
export function admittedRequests({ home }: Sandbox): AdmittedRequest[] {
  const file = join(home, "ledger.db");
  if (!existsSync(file)) return [];
  const database = new Database(file);
  try {
    database.exec("PRAGMA busy_timeout = 30000");
    const rows = database.prepare(
      `SELECT fingerprint, id, provider, json_extract(document, '$.finisher') AS finisher
       FROM requests JOIN jobs ON id = job_id ORDER BY requests.rowid`,
    );
    return rows.all() as AdmittedRequest[];
  } finally {
    database.close();
  }
}
