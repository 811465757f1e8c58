import { setImmediate, setTimeout as sleep } from "node:timers/promises";
import { LonghaulError } from "@longhaul/contracts";
import { batched } from "./batched.ts";
import { type Statement, sql, type Transaction, type Work } from "./sql.ts";
import type { Connection, Driver } from "./sqlite-driver.ts";

/** SQLite waits for a lock with the event loop stopped, so it waits briefly and we try again. */
const BUSY_TIMEOUT_MS = 100;
const LOCK_PATIENCE_MS = 30_000;
const SQLITE_BUSY = 5;
const CACHED_STATEMENTS = 200;
/** After a commit for several jobs, the next waits as long as that took for each of them, so as to carry more. */
const LONGEST_REST_MS = 12;

/**
 * A read takes its lock through `exec`. `libsql` never resets a prepared statement that met a busy file, and
 * until that statement is garbage-collected its connection keeps a read lock, which stops every other
 * process's writes.
 */
const BEGIN_READ = "BEGIN; PRAGMA schema_version";

/**
 * The journal's file stays between commits, which then need not make and delete one. A commit syncs its end as well,
 * so a power cut cannot undo it.
 */
const KEEP_JOURNAL = "PRAGMA journal_mode = PERSIST; PRAGMA journal_size_limit = 1048576";

type Begin = typeof BEGIN_READ | "BEGIN IMMEDIATE";

/** Runs transactions on one open file. It keeps the rollback journal: `libsql`'s WAL mode has a bug when processes share a file. */
export class SqliteTransactions {
  readonly #driver: Driver;
  readonly #connection: Connection;
  readonly #statements = new Map<string, ReturnType<Connection["prepare"]>>();
  // Locks and commits cost far more than statements, so the work of one turn of the event loop shares them.
  readonly #read = batched((works: Work<unknown>[]) => this.#together(BEGIN_READ, works));
  readonly #write = batched(
    (works: Work<unknown>[]) => this.#commit(works),
    () => (this.#restMs() >= 1 ? sleep(this.#restMs()) : setImmediate()),
  );
  #restsUntil = 0;
  #keepsJournal = false;
  #isClosed = false;

  constructor(driver: Driver, path: string) {
    this.#driver = driver;
    this.#connection = driver.open(path);
    this.#connection.exec(`PRAGMA busy_timeout = ${BUSY_TIMEOUT_MS}`);
  }

  read<Result>(work: Work<Result>): Promise<Result> {
    return this.#read(work) as Promise<Result>;
  }

  write<Result>(work: Work<Result>): Promise<Result> {
    return this.#write(work) as Promise<Result>;
  }

  /** Transactions that were asked for get their first try. */
  async close(): Promise<void> {
    await sleep(LONGEST_REST_MS);
    if (this.#isClosed) return;
    this.#isClosed = true;
    this.#statements.clear();
    this.#connection.close();
  }

  #restMs(): number {
    return this.#restsUntil - performance.now();
  }

  async #commit(works: readonly Work<unknown>[]): Promise<unknown[]> {
    const startedAt = performance.now();
    const results = await this.#together("BEGIN IMMEDIATE", works);
    const now = performance.now();
    if (works.length > 1)
      this.#restsUntil = now + Math.min(LONGEST_REST_MS, works.length * (now - startedAt));
    return results;
  }

  async #together(begin: Begin, works: readonly Work<unknown>[]): Promise<unknown[]> {
    try {
      return await this.#transact(begin, function* (session): Transaction<unknown[]> {
        const results: unknown[] = [];
        for (const work of works) results.push(yield* work(session));
        return results;
      });
    } catch (error) {
      if (works.length === 1 || this.#isBusy(error)) throw error;
      // Only the one at fault is to fail.
      return works.map((work) => this.#transact(begin, work));
    }
  }

  async #transact<Result>(begin: Begin, work: Work<Result>): Promise<Result> {
    const giveUpAt = performance.now() + LOCK_PATIENCE_MS;
    for (;;) {
      // `libsql` aborts the process when a closed connection is used.
      if (this.#isClosed)
        throw new LonghaulError("The ledger was closed, as the server is stopping", { mayPass: true });
      try {
        return this.#attempt(begin, work);
      } catch (error) {
        if (!this.#isBusy(error) || performance.now() > giveUpAt) throw error;
        await sleep(Math.random() * 20);
      }
    }
  }

  #attempt<Result>(begin: Begin, work: Work<Result>): Result {
    try {
      // This reads the file, and so may find it locked, as any transaction may.
      if (!this.#keepsJournal) this.#connection.exec(KEEP_JOURNAL);
      this.#keepsJournal = true;
      this.#connection.exec(begin);
      const transaction = work({ now: Date.now(), forUpdate: sql``, skipLocked: sql`` });
      let step = transaction.next([]);
      while (!step.done) step = transaction.next(this.#run(step.value));
      this.#connection.exec("COMMIT");
      return step.value;
    } catch (error) {
      // A statement that failed is left unfinished, and cannot be used again.
      this.#statements.clear();
      try {
        this.#connection.exec("ROLLBACK");
      } catch {
        // The transaction had not begun, or SQLite has rolled it back itself.
      }
      throw error;
    }
  }

  #run(statement: Statement): unknown[] {
    const text = statement.text(() => "?");
    let run = this.#statements.get(text);
    if (!run) {
      if (this.#statements.size >= CACHED_STATEMENTS) this.#statements.clear();
      run = this.#connection.prepare(text);
      this.#statements.set(text, run);
    }
    return run(statement.values);
  }

  #isBusy(error: unknown): boolean {
    return this.#driver.codeOf(error) === SQLITE_BUSY;
  }
}
