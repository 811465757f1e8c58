// The two libraries that open a SQLite file. Both use the system's file locks, so processes with either can share one.

import type { SqlValue } from "./sql.ts";

export interface Connection {
  exec(text: string): void;
  /** Compiles a statement. The result runs it, and returns its rows. */
  prepare(text: string): (values: SqlValue[]) => unknown[];
  close(): void;
}

export interface Driver {
  name: string;
  open(path: string): Connection;
  /** SQLite's primary result code, if the error is SQLite's. */
  codeOf(error: unknown): number | undefined;
}

/** What we use of `node:sqlite`, which Node 20's types lack. */
interface NodeSqlite {
  DatabaseSync: new (
    path: string,
  ) => Omit<Connection, "prepare"> & { prepare(text: string): { all(...values: SqlValue[]): unknown[] } };
}

/** Node's own where it has one, from version 22.13, since `libsql` has no binary for some systems. */
export async function loadDriver(): Promise<Driver> {
  const builtIn = withoutWarnings(() => process.getBuiltinModule("node:sqlite") as NodeSqlite | undefined);
  return builtIn ? nodeDriver(builtIn) : libsqlDriver();
}

function nodeDriver({ DatabaseSync }: NodeSqlite): Driver {
  return {
    name: "node:sqlite",
    open(path) {
      const database = new DatabaseSync(path);
      return {
        exec: (text) => database.exec(text),
        prepare(text) {
          const statement = database.prepare(text);
          return (values) => statement.all(...values);
        },
        close: () => database.close(),
      };
    },
    codeOf: (error) => primaryCode(error, "errcode"),
  };
}

export async function libsqlDriver(): Promise<Driver> {
  const { default: Database } = await import("libsql");
  return {
    name: "libsql",
    open(path) {
      const database = new Database(path);
      return {
        exec: (text) => void database.exec(text),
        prepare(text) {
          const statement = database.prepare(text);
          if (statement.reader) return (values) => statement.all(values);
          return (values) => {
            statement.run(values);
            return [];
          };
        },
        close: () => void database.close(),
      };
    },
    codeOf: (error) => primaryCode(error, "rawCode"),
  };
}

function primaryCode(error: unknown, field: string): number | undefined {
  const code: unknown = error instanceof Error && Reflect.get(error, field);
  return typeof code === "number" ? code & 0xff : undefined;
}

/** Node warns that the module is experimental as it loads, which would end up in every command's output. */
function withoutWarnings<Result>(load: () => Result): Result {
  const { emitWarning } = process;
  process.emitWarning = () => undefined;
  try {
    return load();
  } finally {
    process.emitWarning = emitWarning;
  }
}
