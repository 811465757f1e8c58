import Libsql from "libsql";

const SERIAL_DIGITS = 8;

/** SQL, for either database, that copies a job under new ids: a busy day's ledger in seconds. `varied` has SQL for some columns. */
export function copiesOfJob(
  id: string,
  copies: number,
  columns: readonly string[],
  varied: Record<string, string> = {},
): string {
  const newId = `'${id.slice(0, -SERIAL_DIGITS)}' || (${10 ** (SERIAL_DIGITS - 1)} + serial)`;
  const changed: Record<string, string> = {
    id: newId,
    remote_id: "remote_id || serial",
    document: `replace(document, id, ${newId})`,
    ...varied,
  };
  const serials = `WITH RECURSIVE serials (serial) AS (SELECT 1 UNION ALL SELECT serial + 1 FROM serials WHERE serial < ${copies})`;
  return `${serials} INSERT INTO jobs (${columns.join()})
      SELECT ${columns.map((column) => changed[column] ?? column).join()} FROM jobs, serials WHERE id = '${id}';
    ${serials} INSERT INTO words (job_id, listed_id, owner, text)
      SELECT ${newId}, ${newId}, owner, text || ' take ' || serial || '.' FROM words, serials WHERE job_id = '${id}'`;
}

/** Returns the ids in a random order, so that neighbours in the list are not neighbours on disk. */
export function fillLedger(
  path: string,
  id: string,
  jobs: number,
  varied?: Record<string, string>,
): string[] {
  const ledger = new Libsql(path);
  const column = (query: string): string[] => ledger.prepare(query).pluck().all() as string[];
  ledger.exec(copiesOfJob(id, jobs - 1, column("SELECT name FROM pragma_table_info('jobs')"), varied));
  const ids = column("SELECT id FROM jobs ORDER BY random()");
  ledger.close();
  return ids;
}
