import { mkdir, readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { JOB_STATES } from "@longhaul/contracts";
import { startMinimax } from "@longhaul/fakes/minimax";
import { testSandbox } from "@longhaul/testing/suite";
import Connection from "libsql";
import { describe, expect, onTestFinished, test } from "vitest";
import { LEDGER_FORMAT } from "../../packages/job-engine/src/ledger/schema.ts";
import { sqlLedger } from "../../packages/job-engine/src/ledger/sql-ledger.ts";
import { SqliteDatabase } from "../../packages/job-engine/src/ledger/sqlite.ts";

const FOLDER = new URL("ledgers/", import.meta.url);
const STORED = await readdir(FOLDER);
const EVER_MS = 100 * 365 * 86_400_000;

/** Puts a stored ledger in a sandbox, with its MiniMax jobs pointed at a fake. Gives its rows as they were written. */
async function restore(name) {
  // Its dates stay as they were written, and its unsent work must not lapse as the years pass.
  const sandbox = await testSandbox({ LONGHAUL_LAPSE_MS: String(EVER_MS) });
  const fake = await sandbox.use(startMinimax());
  const dump = (await readFile(new URL(name, FOLDER), "utf8"))
    .replaceAll("/sandbox", sandbox.root.replaceAll("\\", "/"))
    .replaceAll("http://minimax.invalid", fake.url)
    .replaceAll("http://files.minimax.invalid", fake.files.url);
  await mkdir(sandbox.home);
  const path = join(sandbox.home, "ledger.db");
  const file = new Connection(path);
  file.exec(dump);
  const [jobs, requests, records] = ["jobs", "requests", "records"].map((table) =>
    file.prepare(`SELECT * FROM ${table}`).all(),
  );
  file.close();
  return {
    sandbox,
    fake,
    path,
    requests,
    records,
    rows: jobs,
    jobs: jobs.map((row) => JSON.parse(row.document)),
  };
}

test("a ledger of every format is stored", () => {
  expect(STORED).toHaveLength(LEDGER_FORMAT);
});

describe.each(STORED)("%s", (name) => {
  test("opens whole: every job, request, record and dollar", async () => {
    const { path, jobs, rows, requests, records } = await restore(name);
    const ledger = sqlLedger(new SqliteDatabase(path));
    onTestFinished(() => ledger.close());
    expect(await ledger.check()).toContain(`format ${LEDGER_FORMAT}`);

    expect(new Set(jobs.map(({ state }) => state))).toEqual(new Set(JOB_STATES));
    for (const job of jobs) expect(await ledger.get("", [job.id])).toMatchObject([job]);
    for (const record of records) expect(await ledger.readRecord(record)).toEqual(JSON.parse(record.value));
    const sum = (amounts) => amounts.reduce((total, amount) => total + amount, 0);
    expect(sum((await ledger.spending(EVER_MS)).map(({ usd }) => usd))).toBeCloseTo(
      sum(rows.map((row) => (row.spent_at ? row.micro_usd / 1e6 : 0))),
      6,
    );

    const running = jobs.find(({ label }) => label === "running");
    const identity = requests.find(({ job_id }) => job_id === running.id);
    expect(await ledger.admit({ job: { ...running, id: "another" }, identity, caps: {} })).toMatchObject({
      outcome: "repeated",
      job: { id: running.id },
    });
  });

  test("is shown by today's server, which sends what was queued and nothing else", async () => {
    const { sandbox, fake, jobs } = await restore(name);
    const server = await sandbox.start("mcp-jobs");
    const listed = jobs.filter(({ kind, groupId }) => kind !== "expense" && !groupId);
    const { items } = await server.ok("list_jobs", { limit: 50 });
    expect(items.map(({ id }) => id).sort()).toEqual(listed.map(({ id }) => id).sort());

    const { groupId } = jobs.find(({ label }) => label === "queued");
    expect(await server.ok("check_jobs", { ids: [groupId], waitSeconds: 45 })).toMatchObject({
      items: [{ state: "partial", counts: { succeeded: 1, unknown: 1 } }],
    });
    expect(fake.charges.map(({ prompt }) => prompt)).toEqual(["queued"]);
  });
});
