import type { StoredClaim } from "@longhaul/contracts";
import { list, query, type Session, sql, type Transaction } from "./sql.ts";

/** Bounds the memory of a page, since one claim may hold the keys of 50,000 rows. */
const PAGE_CHARACTERS = 1_000_000;
const PAGE_CLAIMS = 1_000;

export interface ClaimFilter {
  owner: string;
  scopes: readonly string[];
  after: number;
  before?: number;
}

export type NumberedClaim = StoredClaim & { number: number };

export function* latestClaim(): Transaction<number> {
  const [row] = yield* query<{ number: number | null }>(sql`SELECT MAX(number) AS number FROM claims`);
  return row?.number ?? 0;
}

/** The caller holds the `budget` gate's lock, so claim numbers become visible in ascending order. */
export function* insertClaims(
  claims: readonly (StoredClaim & { owner: string })[],
  { now }: Session,
): Transaction<void> {
  if (claims.length === 0) return;
  // Starting from the clock keeps a number from being given out again after its claim has expired.
  let number = Math.max(yield* latestClaim(), now);
  for (const { owner, scope, jobId, role = null, keys } of claims) {
    number += 1;
    yield sql`INSERT INTO claims (number, owner, scope, job_id, role, keys)
      VALUES (${number}, ${owner}, ${scope}, ${jobId}, ${role}, ${keys})`;
  }
}

export function* hasClaims(filter: ClaimFilter): Transaction<boolean> {
  return (yield* claimSizes(filter, 1)).length > 0;
}

/** One page, newest first. For the next page, pass the last claim's number as `before`. */
export function* readClaims(filter: ClaimFilter): Transaction<NumberedClaim[]> {
  const numbers: number[] = [];
  let characters = 0;
  for (const { number, size } of yield* claimSizes(filter, PAGE_CLAIMS)) {
    characters += size;
    if (characters > PAGE_CHARACTERS && numbers.length > 0) break;
    numbers.push(number);
  }
  if (numbers.length === 0) return [];
  const rows = yield* query<{
    number: number;
    scope: string;
    job_id: string;
    role: string | null;
    keys: string;
  }>(
    sql`SELECT number, scope, job_id, role, keys FROM claims WHERE number IN (${list(numbers)}) ORDER BY number DESC`,
  );
  return rows.map(({ job_id, role, ...claim }) => ({ ...claim, jobId: job_id, role: role ?? undefined }));
}

function* claimSizes(
  { owner, scopes, after, before = Number.MAX_SAFE_INTEGER }: ClaimFilter,
  limit: number,
): Transaction<{ number: number; size: number }[]> {
  if (scopes.length === 0) return [];
  return yield* query(sql`SELECT number, OCTET_LENGTH(keys) AS size FROM claims
    WHERE owner = ${owner} AND scope IN (${list(scopes)}) AND number > ${after} AND number < ${before}
    ORDER BY number DESC LIMIT ${limit}`);
}
