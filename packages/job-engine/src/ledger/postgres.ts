import { setTimeout as sleep } from "node:timers/promises";
import { errorCode, explain, LonghaulError } from "@longhaul/contracts";
import { backoffMs } from "@longhaul/http-client";
import pg from "pg";
import { migrate } from "./schema.ts";
import {
  type Database,
  query,
  type SqlValue,
  type Statement,
  sql,
  type Transaction,
  type Work,
} from "./sql.ts";

const CONNECTIONS = 10;
const CONNECT_TIMEOUT_MS = 5_000;
/** Ends the wait on a connection that died silently. */
const STATEMENT_TIMEOUT_MS = 30_000;
/** Long enough for a restart, and short enough for a tool to answer in time. */
const PATIENCE_MS = 15_000;
/** Those that are sent together share the timeout, and the transaction counts as idle while they are gathered. */
const STATEMENTS_AT_ONCE = 100;
const CLOCK_TRUSTED_MS = 1_000;
const MIGRATION_LOCK = 0x6c6f6e67;

const CLOCK = "SELECT FLOOR(EXTRACT(EPOCH FROM clock_timestamp()) * 1000) AS now";
/** The timeout releases a frozen replica's locks before the leases of replicas waiting on them expire. */
const BEGIN = "BEGIN ISOLATION LEVEL READ COMMITTED; SET LOCAL idle_in_transaction_session_timeout = '5s'";

/** SQLSTATEs of a lost connection, a conflict, too many connections, a shutdown, and a demoted primary. */
const PASSING = /^(08|40001|40P01|53300|57P0|25P03|25006)/;
const NO_SUCH_DATABASE = "3D000";
const NUMBERS: readonly number[] = [pg.types.builtins.INT8, pg.types.builtins.NUMERIC];

type Mode = "read" | "write";

/** A failure of the database or the connection, as opposed to an error that the transaction's code threw. */
class DatabaseFault extends Error {
  /** Whether the statement may have taken effect. */
  get inDoubt(): boolean {
    return !(this.cause instanceof pg.DatabaseError && this.cause.severity === "ERROR");
  }

  get passes(): boolean {
    return !(this.cause instanceof pg.DatabaseError) || PASSING.test(this.cause.code ?? "");
  }
}

/** The team ledger. It keeps nothing in a connection between transactions, so a pooler may stand in front. */
export class PostgresDatabase implements Database {
  readonly description: string;
  readonly hasLocalClock = false;
  readonly #pool: pg.Pool;
  #migrating: Promise<void> | undefined;
  #clock = { now: 0, readAt: -Infinity };
  #reached = false;
  #dropped = false;

  constructor(url: string) {
    const { protocol, host, pathname } = new URL(url);
    this.description = `${protocol}//${host}${pathname}`;
    this.#pool = new pg.Pool({
      connectionString: withLibpqModes(url),
      fallback_application_name: "longhaul",
      max: CONNECTIONS,
      connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
      query_timeout: STATEMENT_TIMEOUT_MS,
      keepAlive: true,
      pipeline: true,
      types: {
        getTypeParser: (type: number) => (NUMBERS.includes(type) ? Number : pg.types.getTypeParser(type)),
      },
    });
    // A broken connection is dropped from the pool, and fails its next statement. Without these listeners,
    // its error event would end the process.
    this.#pool.on("error", () => undefined).on("connect", (client) => client.on("error", () => undefined));
  }

  exists(): boolean {
    return true;
  }

  isGone(): boolean {
    return this.#dropped;
  }

  async read<Result>(work: Work<Result>): Promise<Result> {
    await this.#migrate();
    return this.#transact("read", work);
  }

  async write<Result>(work: Work<Result>): Promise<Result> {
    await this.#migrate();
    return this.#transact("write", work);
  }

  async verify(): Promise<void> {
    await this.read(() => query(sql`SELECT format FROM formats`));
  }

  async close(): Promise<void> {
    if (!this.#pool.ending) await this.#pool.end();
  }

  #migrate(): Promise<void> {
    this.#migrating ??= this.#transact("write", migrateAlone).catch((error: unknown) => {
      this.#migrating = undefined;
      throw error;
    });
    return this.#migrating;
  }

  async #transact<Result>(mode: Mode, work: Work<Result>): Promise<Result> {
    const giveUpAt = performance.now() + PATIENCE_MS;
    for (let attempt = 0; ; attempt += 1) {
      try {
        return await this.#attempt(mode, work);
      } catch (error) {
        if (!(error instanceof DatabaseFault)) throw error;
        this.#dropped = errorCode(error.cause) === NO_SUCH_DATABASE;
        // A database that has never answered is more likely misnamed than restarting.
        const patient = this.#reached && !this.#pool.ending && performance.now() < giveUpAt;
        if (!error.passes || !patient) {
          throw new LonghaulError(`The ledger at ${this.description} cannot be used: ${error.message}`, {
            remedy: "Check LONGHAUL_DATABASE_URL, and that PostgreSQL is running",
            cause: error.cause,
            mayPass: true,
          });
        }
        await sleep(backoffMs(attempt, { baseMs: 10, maxMs: 500 }));
      }
    }
  }

  async #attempt<Result>(mode: Mode, work: Work<Result>): Promise<Result> {
    const client = await asked(this.#pool.connect());
    this.#reached = true;
    this.#dropped = false;
    let clean = false;
    try {
      const now = await this.#begin(client, mode);

      const transaction = work({ now, forUpdate: sql`FOR UPDATE`, skipLocked: sql`FOR UPDATE SKIP LOCKED` });
      // A statement whose rows are not read travels with the next one, which spares a round trip.
      const unsent: Statement[] = [];
      let step = transaction.next([]);
      while (!step.done) {
        unsent.push(step.value);
        const isDue = step.value.isQuery || unsent.length === STATEMENTS_AT_ONCE;
        step = transaction.next(isDue ? await send(client, unsent.splice(0)) : []);
      }
      await (mode === "write" ? this.#commit(client, unsent) : send(client, unsent));
      clean = true;
      return step.value;
    } finally {
      // Closing the connection rolls back, even if it no longer responds.
      client.release(!clean);
    }
  }

  /** Returns the database's time. A read counts on from a recent reading, which spares it a round trip. */
  async #begin(client: pg.PoolClient, mode: Mode): Promise<number> {
    const sinceMs = performance.now() - this.#clock.readAt;
    if (mode === "read" && sinceMs < CLOCK_TRUSTED_MS) return this.#clock.now + Math.ceil(sinceMs);
    const readAt = performance.now();
    const opened = await asked(
      client.query<{ now: number }>(mode === "write" ? `${BEGIN}; ${CLOCK}` : CLOCK),
    );
    this.#clock = { now: Number([opened].flat().at(-1)?.rows[0]?.now), readAt };
    return this.#clock.now;
  }

  /** A commit that may have happened is never tried again. */
  async #commit(client: pg.PoolClient, unsent: readonly Statement[]): Promise<void> {
    await send(client, [...unsent, sql`COMMIT`]).catch((fault: DatabaseFault) => {
      if (!fault.inDoubt) throw fault;
      throw new LonghaulError(`The ledger at ${this.description} went away before it confirmed a change`, {
        spent: "maybe",
        remedy: "Make the same call again: a job that was recorded is not bought twice",
        cause: fault.cause,
      });
    });
  }
}

/**
 * In `psql`, and in the URLs that hosted databases give out, these two modes encrypt without checking the certificate.
 * pg checks it unless told otherwise, and so cannot reach a server that has a private authority.
 */
function withLibpqModes(url: string): string {
  const { searchParams } = new URL(url);
  const differs = /^(require|prefer)$/.test(searchParams.get("sslmode") ?? "");
  return differs && !searchParams.has("uselibpqcompat") ? `${url}&uselibpqcompat=true` : url;
}

function* migrateAlone(): Transaction<void> {
  yield sql`SELECT pg_advisory_xact_lock(${MIGRATION_LOCK})`;
  yield* migrate("postgres");
}

/** Sends statements in one write, and returns the last one's rows. Once one fails, so does the rest of its transaction. */
async function send(client: pg.PoolClient, statements: readonly Statement[]): Promise<unknown[]> {
  const { stream } = client.connection;
  stream.cork();
  const answers = statements.map((statement) =>
    client.query(
      statement.text((place) => `$${place}`),
      statement.values.map(storable),
    ),
  );
  stream.uncork();
  return (await asked(Promise.all(answers))).at(-1)?.rows ?? [];
}

function asked<Answer>(asking: Promise<Answer>): Promise<Answer> {
  return asking.catch((cause: unknown) => {
    throw new DatabaseFault(explain(cause) || errorCode(cause), { cause });
  });
}

/** Every number column is an integer, and PostgreSQL's text cannot hold a NUL. */
function storable(value: SqlValue): SqlValue {
  return typeof value === "number" ? Math.round(value) : (value?.replaceAll("\0", "\uFFFD") ?? null);
}
