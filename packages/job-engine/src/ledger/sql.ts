export type SqlValue = string | number | null;

/** SQL with its values kept apart: `parts` stand around the `values`. */
export class Statement {
  readonly parts: string[] = [""];
  readonly values: SqlValue[] = [];
  /** Whether its transaction reads its rows. If not, the transaction need not wait for it. */
  isQuery = false;

  get isEmpty(): boolean {
    return this.values.length === 0 && this.parts[0] === "";
  }

  append(piece: string): this {
    this.parts[this.parts.length - 1] += piece;
    return this;
  }

  bind(value: SqlValue | Statement): this {
    if (!(value instanceof Statement)) {
      this.values.push(value);
      this.parts.push("");
      return this;
    }
    value.parts.forEach((part, index) => {
      this.append(part);
      const inner = value.values[index];
      if (inner !== undefined) this.bind(inner);
    });
    return this;
  }

  /** The text, with each value's place marked as the driver wants it. Places count from 1. */
  text(placeholder: (place: number) => string): string {
    return this.parts.reduce((text, part, place) => text + placeholder(place) + part);
  }
}

export function sql(parts: TemplateStringsArray, ...values: (SqlValue | Statement)[]): Statement {
  const statement = new Statement();
  parts.forEach((part, index) => {
    statement.append(part);
    if (index < values.length) statement.bind(values[index] ?? null);
  });
  return statement;
}

export function list(items: readonly (SqlValue | Statement)[], separator = ", "): Statement {
  const statement = new Statement();
  for (const [index, item] of items.entries()) statement.append(index ? separator : "").bind(item);
  return statement;
}

/**
 * A transaction is a generator that yields statements, and is handed the rows of those that are a `query`. So one body of SQL serves a
 * synchronous database and an asynchronous one, and nothing can `await` while it holds the write lock.
 */
export type Transaction<Result> = Generator<Statement, Result, unknown[]>;

export function* query<Row = never>(statement: Statement): Transaction<Row[]> {
  statement.isQuery = true;
  return (yield statement) as Row[];
}

/** What a transaction needs to know of the database that runs it. */
export interface Session {
  /** By the database's clock, in milliseconds. */
  now: number;
  /** Ends a SELECT whose rows are about to change. Empty if the database has one writer at a time. */
  forUpdate: Statement;
  /** Like `forUpdate`, but skips rows that another writer has locked. */
  skipLocked: Statement;
}

export type Work<Result> = (session: Session) => Transaction<Result>;

export interface Database {
  /** Where it is, without credentials. */
  readonly description: string;
  /** Whether `now` is this machine's clock, which its user may set, and writers read it one after another. */
  readonly hasLocalClock: boolean;
  /** False while there is nothing to open, so that an idle server creates nothing. */
  exists(): boolean;
  /** Whether it has been deleted, or replaced, since it was opened. */
  isGone?(): boolean;
  read<Result>(work: Work<Result>): Promise<Result>;
  /** `work` may be run again after a conflict, so it has no effects of its own. */
  write<Result>(work: Work<Result>): Promise<Result>;
  /** Throws if the database is damaged. */
  verify(): Promise<void>;
  close(): Promise<void>;
}
