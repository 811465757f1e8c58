import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { isFinal } from "@longhaul/contracts";
import { testSandbox } from "@longhaul/testing/suite";
import { describe, expect, onTestFinished, test } from "vitest";
import { sql } from "../src/ledger/sql.ts";
import { sqlLedger } from "../src/ledger/sql-ledger.ts";
import { SqliteDatabase } from "../src/ledger/sqlite.ts";
import { loadDriver } from "../src/ledger/sqlite-driver.ts";
import { testHistoryContract } from "./support/history-contract.ts";
import { purchase } from "./support/jobs.ts";
import { claimFrom, testLedgerContract } from "./support/ledger-contract.ts";
import { testMoneyContract } from "./support/money-contract.ts";
import { testPlannedContract } from "./support/planned-contract.ts";
import { testSharingContract } from "./support/sharing-contract.ts";
import { testTroubleContract } from "./support/trouble-contract.ts";

function openAt(path) {
  const database = new SqliteDatabase(path);
  onTestFinished(() => database.close());
  return { database, ledger: sqlLedger(database) };
}

describe.each([
  ["ledger", testLedgerContract],
  ["money", testMoneyContract],
  ["planned members'", testPlannedContract],
])("the %s contract on SQLite", (_, testContract) => {
  testContract(async (connections) => {
    const path = join((await testSandbox()).home, "ledger.db");
    return Array.from({ length: connections }, () => openAt(path).ledger);
  });
});

describe.each([
  ["trouble", testTroubleContract],
  ["history", testHistoryContract],
  ["sharing", testSharingContract],
])("the %s contract on SQLite", (_, testContract) => {
  testContract(async (connections) => {
    const path = join((await testSandbox()).home, "ledger.db");
    return Array.from({ length: connections }, () => openAt(path).database);
  });
});

test("an idle runner creates no ledger", async () => {
  const sandbox = await testSandbox();
  expect(await claimFrom(openAt(join(sandbox.home, "ledger.db")).ledger)).toEqual([]);
  expect(await sandbox.files(sandbox.root)).toEqual([]);
});

test("a read that had to wait for another process leaves no lock behind", async () => {
  const path = join((await testSandbox()).home, "ledger.db");
  const { ledger } = openAt(path);
  const { job } = await ledger.admit({ job: purchase(), caps: {} });
  await ledger.get("", [job.id]);
  const other = (await loadDriver()).open(path);
  onTestFinished(() => other.close());

  other.exec("BEGIN EXCLUSIVE");
  const reading = ledger.get("", [job.id]);
  for (const _turn of [1, 2, 3]) await new Promise(setImmediate);
  other.exec("COMMIT");
  expect(await reading).toHaveLength(1);
  expect(() => other.exec("BEGIN EXCLUSIVE; COMMIT")).not.toThrow();
});

test("a call that is waiting for the lock when the ledger closes fails, and the process lives", async () => {
  const path = join((await testSandbox()).home, "ledger.db");
  const { ledger } = openAt(path);
  await ledger.admit({ job: purchase(), caps: {} });
  const other = (await loadDriver()).open(path);
  onTestFinished(() => other.close());

  other.exec("BEGIN EXCLUSIVE");
  const waiting = ledger.members("none");
  for (const _turn of [1, 2, 3]) await new Promise(setImmediate);
  await ledger.close();
  await expect(waiting).rejects.toThrow("closed");
});

test("writes that share a commit succeed and fail one by one", async () => {
  const { database, ledger } = openAt(join((await testSandbox()).home, "ledger.db"));
  const add = (key, fails) =>
    database.write(function* () {
      yield sql`INSERT INTO records VALUES ('', 'test', ${key}, '1', 0)`;
      if (fails) throw new TypeError(key);
      return key;
    });
  expect(await Promise.allSettled([add("a"), add("b", true), add("c")])).toMatchObject([
    { value: "a" },
    { reason: { message: "b" } },
    { value: "c" },
  ]);
  expect([...(await ledger.readRecords("", "test")).keys()].sort()).toEqual(["a", "c"]);
});

test("a damaged ledger gets a clear message, and is left as it is", async () => {
  const content = "not a database ".repeat(500);
  const path = await (await testSandbox()).write("ledger.db", content);

  await expect(openAt(path).ledger.admit({ job: purchase(), caps: {} })).rejects.toThrow(
    /ledger at .* is damaged/,
  );
  expect(await readFile(path, "utf8")).toBe(content);
});

test.each([
  { oldestWriter: 1, expected: /format/ },
  { oldestWriter: 99, expected: /Upgrade this server/ },
])("a newer ledger that needs a writer of format $oldestWriter", async ({ oldestWriter, expected }) => {
  const path = join((await testSandbox()).home, "ledger.db");
  await openAt(path).database.write(function* () {
    yield sql`INSERT INTO formats (format, oldest_writer) VALUES (99, ${oldestWriter})`;
  });
  expect(
    await openAt(path)
      .ledger.check()
      .catch((error) => error.remedy),
  ).toMatch(expected);
});

test("a ledger that cannot be used is no reason for work to fail", async () => {
  const { ledger } = openAt(join(await (await testSandbox()).write("a-file", "not a folder"), "ledger.db"));
  const error = await ledger.members("group").catch((thrown) => thrown);
  expect([error.message, isFinal(error)]).toEqual([expect.stringContaining("cannot be used"), false]);
});
