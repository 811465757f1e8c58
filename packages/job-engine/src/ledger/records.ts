import type { RecordKey } from "./ledger.ts";
import { passGate } from "./rows.ts";
import { query, type Session, type Statement, sql, type Transaction } from "./sql.ts";

function matching({ owner, kind, key }: RecordKey): Statement {
  return sql`owner = ${owner} AND kind = ${kind} AND key = ${key}`;
}

export function* readRecord(key: RecordKey): Transaction<unknown> {
  const [row] = yield* query<{ value: string }>(sql`SELECT value FROM records WHERE ${matching(key)}`);
  return row && JSON.parse(row.value);
}

export function* readRecords(owner: string, kind: string): Transaction<Map<string, unknown>> {
  const rows = yield* query<{ key: string; value: string }>(
    sql`SELECT key, value FROM records WHERE owner = ${owner} AND kind = ${kind} ORDER BY changed_at DESC, key`,
  );
  return new Map(rows.map(({ key, value }) => [key, JSON.parse(value)]));
}

export function* changeRecord(
  record: RecordKey,
  change: (value: unknown) => unknown,
  session: Session,
): Transaction<unknown> {
  yield* passGate(`records ${record.kind} ${record.owner}`, session);
  const before = yield* readRecord(record);
  const after = change(before);
  yield after === undefined
    ? sql`DELETE FROM records WHERE ${matching(record)}`
    : sql`INSERT INTO records (owner, kind, key, value, changed_at)
        VALUES (${record.owner}, ${record.kind}, ${record.key}, ${JSON.stringify(after)}, ${session.now})
        ON CONFLICT (owner, kind, key) DO UPDATE SET value = excluded.value, changed_at = excluded.changed_at`;
  return before;
}
