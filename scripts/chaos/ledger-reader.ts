import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import type { Job, JournalEntry } from "@longhaul/contracts";
import { PostgresDatabase } from "@longhaul/job-engine/team";
import { type Database, query, type Statement, sql } from "../../packages/job-engine/src/ledger/sql.ts";
import { SqliteDatabase } from "../../packages/job-engine/src/ledger/sqlite.ts";

/** The run's own view of the ledger. It borrows the engine's drivers, and none of its queries. */
export class LedgerReader {
  readonly #database: Database;
  readonly #file: string | undefined;

  /** `place` is a PostgreSQL URL or a file's path. */
  constructor(place: string) {
    this.#file = place.startsWith("postgres:") ? undefined : place;
    this.#database = this.#file ? new SqliteDatabase(place) : new PostgresDatabase(place);
  }

  async jobs(condition = sql`1 = 1`): Promise<Job[]> {
    const rows = await this.#rows<{ document: string }>(sql`SELECT document FROM jobs WHERE ${condition}`);
    return rows.map(({ document }) => JSON.parse(document));
  }

  /** Of a direct purchase that has not succeeded. */
  journal(id: string): Promise<JournalEntry[]> {
    return this.#rows(sql`SELECT place, outcome, body FROM journal WHERE job_id = ${id}`);
  }

  awaitingPayment(): Promise<Job[]> {
    return this.jobs(sql`step = 'prepare' AND state = 'awaiting_payment'`);
  }

  unsettled(): Promise<Job[]> {
    return this.jobs(sql`settled = 0`);
  }

  async unknownIds(): Promise<string[]> {
    const rows = await this.#rows<{ id: string }>(sql`SELECT id FROM jobs WHERE state = 'unknown'`);
    return rows.map(({ id }) => id);
  }

  /** When the last of the planned searches for a lost receipt is due. */
  async lastSearchAt(): Promise<number> {
    const [row] = await this.#rows<{ at: number | null }>(
      sql`SELECT MAX(due_at) AS at FROM jobs WHERE step = 'find' AND lease IS NULL`,
    );
    return row?.at ?? 0;
  }

  /** Those that have ended without all their rows, or are held. */
  async groupsToRetry(): Promise<Job[]> {
    const jobs = await this.jobs(
      sql`lane LIKE 'group %' AND state IN ('partial', 'failed', 'cancelled', 'queued')`,
    );
    return jobs.filter(({ kind }) => kind === "group");
  }

  /** What is spent or reserved, in dollars. A run lies within one day, whatever its clock does. */
  async committedUsd(): Promise<number> {
    const [row] = await this.#rows<{ micros: number | null }>(
      sql`SELECT SUM(micro_usd) AS micros FROM jobs WHERE billed = 1 OR state = 'queued'`,
    );
    return (row?.micros ?? 0) / 1e6;
  }

  /** The database's own verdict on its pages and indexes, and any row that points at nothing. */
  async damage(): Promise<string[]> {
    const orphans = await this.#rows<{ id: string }>(sql`
      SELECT job_id AS id FROM requests WHERE job_id NOT IN (SELECT id FROM jobs)
      UNION SELECT group_id FROM jobs WHERE group_id NOT IN (SELECT id FROM jobs)`);
    const findings = await (this.#file ? this.#checkSqlite() : this.#checkPostgres()).catch((error) => [
      String(error),
    ]);
    return [...findings, ...orphans.map(({ id }) => `${id} is referred to, and missing`)];
  }

  /** All that it holds: of a file, the freed pages too. Only once no server is left, as it drops this process's locks. */
  async contents(): Promise<string> {
    if (this.#file) return readFile(this.#file, "latin1");
    const tables = [sql`jobs`, sql`requests`, sql`gates`, sql`records`, sql`claims`, sql`words`];
    return JSON.stringify(await Promise.all(tables.map((table) => this.#rows(sql`SELECT * FROM ${table}`))));
  }

  close(): Promise<void> {
    return this.#database.close();
  }

  async #checkSqlite(): Promise<string[]> {
    const rows = await this.#rows<{ integrity_check: string }>(sql`PRAGMA integrity_check`);
    return rows.map((row) => row.integrity_check).filter((finding) => finding !== "ok");
  }

  async #checkPostgres(): Promise<string[]> {
    await this.#rows(sql`CREATE EXTENSION IF NOT EXISTS amcheck`);
    await this.#rows(sql`SELECT bt_index_check(oid, true) FROM pg_class
      WHERE relkind = 'i' AND relnamespace = 'public'::regnamespace`);
    return (await this.#rows<{ msg: string }>(sql`SELECT msg FROM verify_heapam('jobs')`)).map(
      ({ msg }) => msg,
    );
  }

  /** The servers are left to create the ledger, which they race to do. */
  async #rows<Row>(statement: Statement): Promise<Row[]> {
    return this.#file && !existsSync(this.#file) ? [] : this.#database.read(() => query<Row>(statement));
  }
}
