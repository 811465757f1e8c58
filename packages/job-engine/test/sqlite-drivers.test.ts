import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { testSandbox } from "@longhaul/testing/suite";
import { describe, expect, onTestFinished, test } from "vitest";
import { sqlLedger } from "../src/ledger/sql-ledger.ts";
import { SqliteDatabase } from "../src/ledger/sqlite.ts";
import { libsqlDriver, loadDriver } from "../src/ledger/sqlite-driver.ts";
import { purchase } from "./support/jobs.ts";

const [major, minor] = process.versions.node.split(".").map(Number);
const hasBuiltIn = major > 22 || (major === 22 && minor >= 13);
const LOADERS = { loadDriver, libsqlDriver };

/** Holds the write lock until it is released. Locks belong to a process, so it is another. */
async function lockElsewhere(loader, path) {
  const source = JSON.stringify(new URL("../src/ledger/sqlite-driver.ts", import.meta.url).href);
  const script = `const { ${loader}: load } = await import(${source});
    const connection = (await load()).open(process.argv[1]);
    connection.exec("BEGIN IMMEDIATE; UPDATE jobs SET due_at = 1");
    console.log("locked");
    process.stdin.resume().on("end", () => connection.exec("COMMIT"));`;
  const child = spawn(process.execPath, ["--import=tsx", "--input-type=module", "-e", script, path], {
    env: {},
  });
  onTestFinished(() => child.kill());
  await once(child.stdout, "data");
  return () => once(child.stdin.end() && child, "exit");
}

test("Node's own SQLite is used where there is one", async () => {
  expect((await loadDriver()).name).toBe(hasBuiltIn ? "node:sqlite" : "libsql");
});

describe.skipIf(!hasBuiltIn)("on Node 22.13 and later", () => {
  test.each([
    ["loadDriver", "libsqlDriver"],
    ["libsqlDriver", "loadDriver"],
  ])("a write through %s locks out %s, which then sees it", async (holder, other) => {
    const path = join((await testSandbox()).home, "ledger.db");
    const ledger = sqlLedger(new SqliteDatabase(path, LOADERS[other]));
    await ledger.admit({ job: purchase(), caps: {} });
    await ledger.close();
    const driver = await LOADERS[other]();
    const connection = driver.open(path);
    onTestFinished(() => connection.close());
    const tryToWrite = () => {
      try {
        connection.exec("BEGIN IMMEDIATE; COMMIT");
        return "written";
      } catch (error) {
        return driver.codeOf(error);
      }
    };

    const release = await lockElsewhere(holder, path);
    expect(tryToWrite()).toBe(5);
    await release();
    expect(tryToWrite()).toBe("written");
    expect(connection.prepare("SELECT due_at FROM jobs")([])).toEqual([{ due_at: 1 }]);
  });
});
