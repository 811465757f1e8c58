import { once } from "node:events";
import { connect, createServer } from "node:net";
import { createDatabase } from "@longhaul/testing/services";
import { describeWithServices } from "@longhaul/testing/suite/services";
import pg from "pg";
import { expect, onTestFinished, test, vi } from "vitest";
import { LEDGER_FORMAT } from "../src/ledger/schema.ts";
import { query, sql } from "../src/ledger/sql.ts";
import { sqlLedger } from "../src/ledger/sql-ledger.ts";
import { PostgresDatabase } from "../src/team.ts";
import { testHistoryContract } from "./support/history-contract.ts";
import { group, purchase } from "./support/jobs.ts";
import { claimFrom, testLedgerContract } from "./support/ledger-contract.ts";
import { testMoneyContract } from "./support/money-contract.ts";
import { testPlannedContract } from "./support/planned-contract.ts";
import { testSharingContract } from "./support/sharing-contract.ts";
import { testTroubleContract } from "./support/trouble-contract.ts";

function openAt(url) {
  const ledger = sqlLedger(new PostgresDatabase(url));
  onTestFinished(() => ledger.close());
  return ledger;
}

async function emptyDatabase() {
  const database = await createDatabase();
  onTestFinished(() => database.close());
  return { ...database, url: database.env.LONGHAUL_DATABASE_URL };
}

/** Stands between a ledger and its database, and breaks the connection at the next statement that `cutAt` names. */
async function faultyLine(url) {
  const target = new URL(url);
  const line = { cutAt: "", cuts: 0, url: "" };
  const relay = createServer((near) => {
    const far = connect(Number(target.port), target.hostname);
    for (const socket of [near, far]) socket.on("error", () => undefined);
    far.pipe(near);
    near.on("close", () => far.end());
    near.on("data", (bytes) => {
      far.write(bytes);
      if (!line.cutAt || !bytes.includes(line.cutAt)) return;
      Object.assign(line, { cutAt: "", cuts: line.cuts + 1 });
      near.destroy();
    });
  });
  await once(relay.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void relay.close());
  return Object.assign(line, { url: Object.assign(new URL(url), { port: relay.address().port }).href });
}

describeWithServices("the ledger on PostgreSQL", () => {
  for (const testContract of [testLedgerContract, testMoneyContract, testPlannedContract]) {
    testContract(async (connections) => {
      const { url } = await emptyDatabase();
      return Array.from({ length: connections }, () => openAt(url));
    });
  }
  for (const testContract of [testTroubleContract, testHistoryContract, testSharingContract]) {
    testContract(async (connections) => {
      const { url } = await emptyDatabase();
      const databases = Array.from({ length: connections }, () => new PostgresDatabase(url));
      for (const database of databases) onTestFinished(() => database.close());
      return databases;
    });
  }

  test("is migrated once by replicas that start together", async () => {
    const { url, query } = await emptyDatabase();
    const checks = await Promise.all(Array.from({ length: 6 }, () => openAt(url).check()));

    expect(await query("SELECT format FROM formats")).toHaveLength(LEDGER_FORMAT);
    expect(checks[0]).not.toContain(new URL(url).password);
  });

  test("times leases by the database's clock, whatever a replica's says", async () => {
    const ledger = openAt((await emptyDatabase()).url);
    const { job } = await ledger.admit({ job: purchase(), caps: {} });
    await claimFrom(ledger);
    vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 3_600_000 });
    onTestFinished(() => void vi.useRealTimers());

    await claimFrom(ledger);
    expect(await ledger.get("", [job.id])).toMatchObject([{ state: "submitting" }]);
  });

  test("leaves a send with a sender whose renewal overtakes the recovery", async () => {
    const { url, query } = await emptyDatabase();
    const ledger = openAt(url);
    const { job } = await ledger.admit({ job: purchase(), caps: {} });
    await claimFrom(ledger, { leaseMs: 0 });
    const renewal = new pg.Client(url);
    await renewal.connect();
    await renewal.query("BEGIN; UPDATE jobs SET due_at = due_at + 600000");

    const recovery = claimFrom(ledger);
    const waiting =
      "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'";
    await expect.poll(() => query(waiting)).toHaveLength(1);
    await renewal.query("COMMIT").finally(() => renewal.end());
    await recovery;
    expect(await ledger.get("", [job.id])).toMatchObject([{ state: "submitting" }]);
  });

  test("has no deadlock between claims, renewals, recoveries and changes to whole groups", async () => {
    const { url, query } = await emptyDatabase();
    const ledgers = [1, 2, 3].map(() => openAt(url));
    const groups = [group(8), group(8), group(8)];
    for (const each of groups) await ledgers[0].admit({ ...each, caps: {} });
    const members = groups.flatMap((each) => each.members);

    const work = async (ledger, index) => {
      for (let turn = 0; turn < 8; turn += 1) {
        const claims = await claimFrom(ledger, { leaseMs: 0, send: 2 });
        const order = index % 2 ? members : members.toReversed();
        await Promise.all([
          ledger.renew(claims, 0),
          ledger.update(order.map(({ id }) => ({ id, event: { type: "amended" } }))),
        ]);
      }
      await ledger.close();
    };
    await Promise.all(ledgers.map(work));
    expect(await query("SELECT deadlocks FROM pg_stat_database WHERE datname = current_database()")).toEqual([
      { deadlocks: "0" },
    ]);
  });

  test("repeats a change whose connection broke before the commit", async () => {
    const line = await faultyLine((await emptyDatabase()).url);
    const ledger = openAt(line.url);
    line.cutAt = "INSERT INTO jobs";
    // A small order's inserts would leave together with its commit.
    const { job, members } = group(80);
    await ledger.admit({ job, members, caps: {} });

    expect(line.cuts).toBe(1);
    expect(await ledger.list({ owner: "", limit: 9 })).toMatchObject({ total: 1 });
    expect(await ledger.members(job.id)).toHaveLength(80);
  });

  test("keeps nothing of a change whose last statement fails, though its commit has left with it", async () => {
    const database = new PostgresDatabase((await emptyDatabase()).url);
    onTestFinished(() => database.close());
    const twice = database.write(function* () {
      for (const _each of [1, 2]) yield sql`INSERT INTO gates (name, closed_until) VALUES ('gate', 0)`;
    });

    await expect(twice).rejects.toThrow("duplicate key");
    expect(await database.read(() => query(sql`SELECT name FROM gates`))).toEqual([]);
  });

  test("never repeats a change whose commit went unconfirmed", async () => {
    const line = await faultyLine((await emptyDatabase()).url);
    const ledger = openAt(line.url);
    const key = { owner: "", kind: "counter", key: "visits" };
    await ledger.check();
    line.cutAt = "COMMIT\0";

    await expect(ledger.changeRecord(key, (count = 0) => count + 1)).rejects.toMatchObject({
      spent: "maybe",
    });
    await expect.poll(() => ledger.readRecord(key)).toBe(1);
  });

  test("carries on after every connection has been ended", async () => {
    const { url, query } = await emptyDatabase();
    const ledger = openAt(url);
    await Promise.all([1, 2, 3].map(() => ledger.admit({ job: purchase(), caps: {} })));
    await query(`SELECT pg_terminate_backend(pid) FROM pg_stat_activity
      WHERE datname = current_database() AND pid <> pg_backend_pid()`);
    expect(await claimFrom(ledger)).toHaveLength(3);
  });

  test("takes a NUL in a search, and a wait that is not whole", async () => {
    const ledger = openAt((await emptyDatabase()).url);
    await ledger.admit({ job: purchase(), caps: {} });
    expect(await ledger.list({ owner: "", limit: 9, text: "a\0" })).toMatchObject({ total: 0 });
    expect(await claimFrom(ledger, { leaseMs: 1_000.5 })).toHaveLength(1);
  });

  test("names a wrong password without showing it", async () => {
    const wrong = Object.assign(new URL((await emptyDatabase()).url), { password: "not-the-password" });
    const { message } = await openAt(wrong.href)
      .check()
      .catch((error) => error);
    expect(message).toMatch(/password authentication failed/);
    expect(message).not.toContain("not-the-password");
  });
});
