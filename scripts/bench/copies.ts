const SERIAL_DIGITS = 8;

/** SQL, for either database, that copies a job under new ids: a busy day's ledger in seconds. */
export function copiesOfJob(id: string, copies: number, columns: readonly string[]): string {
  const newId = `'${id.slice(0, -SERIAL_DIGITS)}' || (${10 ** (SERIAL_DIGITS - 1)} + serial)`;
  const changed: Record<string, string> = {
    id: newId,
    remote_id: "remote_id || serial",
    document: `replace(document, id, ${newId})`,
  };
  return `WITH RECURSIVE serials (serial) AS (SELECT 1 UNION ALL SELECT serial + 1 FROM serials WHERE serial < ${copies})
    INSERT INTO jobs (${columns.join()})
    SELECT ${columns.map((column) => changed[column] ?? column).join()} FROM jobs, serials WHERE id = '${id}'`;
}
