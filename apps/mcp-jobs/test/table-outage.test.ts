import { expect, onTestFinished, test, vi } from "vitest";
import { latestClaim } from "../../../packages/job-engine/src/ledger/row-claims.ts";
import { SqliteTransactions } from "../../../packages/job-engine/src/ledger/sqlite-transactions.ts";
import { ask, rowsOf, withTables } from "./table-harness.ts";

test("a cell whose request is made while the ledger is out of reach waits, and is then bought once", async () => {
  const { gemini, run } = await withTables();
  const { read } = SqliteTransactions.prototype;
  let failures = 0;
  // Only the binding of the second step reads the claims after the first charge.
  const outage = vi.spyOn(SqliteTransactions.prototype, "read").mockImplementation(function (work) {
    if (work !== latestClaim || gemini.charges.length === 0 || failures === 5) return read.call(this, work);
    failures += 1;
    return Promise.reject(new Error("disk I/O error"));
  });
  onTestFinished(() => outage.mockRestore());

  const job = await run({
    rows: rowsOf("a mug"),
    steps: [ask("idea", "Style {{thing}}"), ask("caption", "{{idea}}")],
  });
  expect([failures, job.state, gemini.charges.length]).toEqual([5, "succeeded", 2]);
});
