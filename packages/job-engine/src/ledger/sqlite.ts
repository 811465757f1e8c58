import { existsSync, mkdirSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { explain, LonghaulError } from "@longhaul/contracts";
import { migrate } from "./schema.ts";
import { type Database, query, sql, type Work } from "./sql.ts";
import { type Driver, loadDriver } from "./sqlite-driver.ts";
import { SqliteTransactions } from "./sqlite-transactions.ts";

/** SQLite's result codes for a corrupt file, and for one that is no database. */
const DAMAGED: readonly (number | undefined)[] = [11, 26];

/** The embedded ledger: one file, opened on first use. */
export class SqliteDatabase implements Database {
  readonly description: string;
  readonly hasLocalClock = true;
  readonly #loadDriver: () => Promise<Driver>;
  #driver: Driver | undefined;
  #opening: Promise<SqliteTransactions> | undefined;
  #inode: bigint | undefined;

  constructor(path: string, load = loadDriver) {
    this.description = path;
    this.#loadDriver = load;
  }

  exists(): boolean {
    return this.#opening !== undefined || existsSync(this.description);
  }

  isGone(): boolean {
    return this.#inode !== undefined && this.#inodeNow() !== this.#inode;
  }

  read<Result>(work: Work<Result>): Promise<Result> {
    return this.#use((file) => file.read(work));
  }

  write<Result>(work: Work<Result>): Promise<Result> {
    return this.#use((file) => file.write(work));
  }

  async verify(): Promise<void> {
    const [verdict] = await this.read(() => query<{ quick_check: string }>(sql`PRAGMA quick_check`));
    if (verdict?.quick_check !== "ok") throw this.#damaged(verdict?.quick_check ?? "no verdict");
  }

  async close(): Promise<void> {
    const file = await this.#opening?.catch(() => undefined);
    this.#opening = undefined;
    await file?.close();
  }

  async #use<Result>(transact: (file: SqliteTransactions) => Promise<Result>): Promise<Result> {
    this.#opening ??= this.#connect().catch((error: unknown) => {
      this.#opening = undefined;
      throw error;
    });
    try {
      return await transact(await this.#opening);
    } catch (error) {
      throw this.#explained(error);
    }
  }

  async #connect(): Promise<SqliteTransactions> {
    this.#driver ??= await this.#loadDriver();
    mkdirSync(dirname(this.description), { recursive: true, mode: 0o700 });
    const file = new SqliteTransactions(this.#driver, this.description);
    try {
      await file.write(() => migrate("sqlite"));
      this.#inode = this.#inodeNow();
      return file;
    } catch (error) {
      await file.close();
      throw error;
    }
  }

  #inodeNow(): bigint | undefined {
    return statSync(this.description, { bigint: true, throwIfNoEntry: false })?.ino;
  }

  #explained(error: unknown): unknown {
    if (error instanceof LonghaulError || error instanceof TypeError) return error;
    if (DAMAGED.includes(this.#driver?.codeOf(error))) return this.#damaged(explain(error));
    return new LonghaulError(`The ledger at ${this.description} cannot be used: ${explain(error)}`, {
      remedy:
        "Check that its folder is writable, that the disk has room, and that no suspended process holds it",
      cause: error,
      mayPass: true,
    });
  }

  #damaged(finding: string): LonghaulError {
    return new LonghaulError(`The ledger at ${this.description} is damaged: ${finding}`, {
      remedy: "It was left as it is. Restore it from a backup, or move it aside to start an empty one",
    });
  }
}
