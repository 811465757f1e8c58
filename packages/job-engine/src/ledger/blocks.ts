// A group's members are read in blocks of positions. Every write raises its job's revision, so a block whose revisions
// add up as before has not changed, and what was worked out from it still holds.

import type { Job } from "@longhaul/contracts";
import type { Block } from "./ledger.ts";
import { selectJobs } from "./rows.ts";
import { query, sql, type Transaction } from "./sql.ts";

/** As the index spells it. */
const BLOCK = sql`position / 100`;

export function blocksOf(groupId: string): Transaction<Block[]> {
  return query(sql`SELECT ${BLOCK} AS number, SUM(revision + 1) AS revision FROM jobs
    WHERE group_id = ${groupId} GROUP BY ${BLOCK} ORDER BY ${BLOCK}`);
}

export function membersOf(groupId: string, block: number | undefined): Transaction<Job[]> {
  const within = block === undefined ? sql`` : sql`AND ${BLOCK} = ${block}`;
  return selectJobs(sql`group_id = ${groupId} ${within} ORDER BY round, position`);
}
