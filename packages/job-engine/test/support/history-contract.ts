import { DAY_MS } from "@longhaul/contracts";
import { range } from "es-toolkit";
import { expect, test } from "vitest";
import { sql } from "../../src/ledger/sql.ts";
import { sqlLedger } from "../../src/ledger/sql-ledger.ts";
import { group, purchase } from "./jobs.ts";
import { admit } from "./ledger-contract.ts";

const run = (database, ...statements) =>
  database.write(function* () {
    let rows = [];
    for (const statement of statements) rows = yield statement;
    return rows;
  });

/** How every database finds and totals past jobs. `open(n)` gives n connections to one new, empty database. */
export function testHistoryContract(open) {
  async function openLedger() {
    const [database] = await open(1);
    const ledger = sqlLedger(database);
    const find = async (filter) =>
      (await ledger.list({ owner: "", limit: 9, ...filter })).jobs.map(({ id }) => id);
    return { database, ledger, find };
  }

  test("finds a group by a member's whole prompt, key, input or file, and no other owner's", async () => {
    const { ledger, find } = await openLedger();
    const { job, members } = group(2);
    const photo = { sha256: "0", bytes: 1, name: "Mug.JPG" };
    Object.assign(members[1], {
      state: "collecting",
      request: { content: [{ text: `${"Long. ".repeat(100)}A CAFÉ\n at dusk` }], photo, size: "secret" },
      rows: [{ number: 2, key: "SKU_07" }],
    });
    await admit(ledger, { job, members });
    await admit(ledger, { job: purchase({ owner: "bob", label: "a café at dusk" }) });
    const file = { role: "image", path: "/results/owl (2).png", destination: { folder: "/results" } };
    await ledger.update([{ id: members[1].id, event: { type: "named", file } }]);

    for (const text of ["cafe\u0301 at  dusk", "sku_07", "mug.jpg", "owl (2).png"]) {
      expect(await find({ text }), text).toEqual([job.id]);
      expect(await ledger.matchingMembers(job.id, text, 9)).toMatchObject([{ position: 1 }]);
    }
    for (const text of ["secret", "results", "sku%7", "sku_0_"])
      expect(await find({ text }), text).toEqual([]);
  });

  test.each([
    ["running", "failed", ["failed", "running"]],
    ["partial", "succeeded", ["failed", "partial"]],
    ["partial", "unknown", ["unknown", "partial"]],
    ["partial", "cancelled", ["partial"]],
    ["succeeded", "failed", ["succeeded"]],
  ])("lists a %s group with a member that is %s under %j", async (state, ofMember, listedUnder) => {
    const { ledger, find } = await openLedger();
    const { job, members } = group(1, { state });
    await admit(ledger, { job, members: [{ ...members[0], state: ofMember }] });
    const found = [];
    for (const each of ["failed", "unknown", "cancelled", "running", "partial", "succeeded"])
      if ((await find({ states: [each] })).length > 0) found.push(each);
    expect(found).toEqual(listedUnder);
  });

  test("finds and totals what an older version added", async () => {
    const { database, ledger, find } = await openLedger();
    const { job, members } = group(250, { label: "a zoo" });
    await admit(ledger, { job, members });
    await run(database, sql`UPDATE jobs SET model = NULL`, sql`DELETE FROM words`);
    expect(await ledger.totals({}, "model")).toMatchObject([{ part: "clip-1", jobs: 250, usd: 250 }]);
    expect(await find({ text: "zoo" })).toEqual([job.id]);
  });

  test("forgets a job's words with the job, whichever version deletes it", async () => {
    const { database, ledger } = await openLedger();
    await admit(ledger, { job: purchase() });
    expect(await run(database, sql`DELETE FROM jobs`, sql`SELECT text FROM words`)).toEqual([]);
  });

  test("counts a reservation as of now, and a purchase as of its sending", async () => {
    const { ledger } = await openLedger();
    const now = Date.now();
    const sent = { state: "succeeded", billed: true, sentAt: now - 40 * DAY_MS, project: "Trailer" };
    await admit(ledger, { job: purchase({ ...sent, cost: { usd: 2, basis: "reported" } }) });
    await admit(ledger, { job: purchase({ project: "trailer " }) });
    const usd = async (filter) => (await ledger.totals(filter))[0]?.usd ?? 0;

    expect(await usd({ project: "TRAILER" })).toBe(3);
    expect(await usd({ until: now - DAY_MS })).toBe(2);
    expect(await usd({ since: now - DAY_MS, until: now + DAY_MS })).toBe(1);
    expect(await usd({ since: now + DAY_MS })).toBe(0);
    expect(await usd({ since: sent.sentAt, until: sent.sentAt + 1 })).toBe(2);
    expect(await usd({ until: sent.sentAt })).toBe(0);
    const days = (await ledger.totals({}, "day")).map(({ part }) =>
      Math.round((now - part * 900_000) / DAY_MS),
    );
    expect(days.sort()).toEqual([0, 40]);
  });

  test("pages through every purchase once, however many share a moment", async () => {
    const { ledger } = await openLedger();
    const { job, members } = group(1_100);
    for (const at of range(550)) Object.assign(members[at], { billed: true, sentAt: 5 });
    await admit(ledger, { job, members });
    const ids = [];
    for (let page = await ledger.purchases({}); page.last; page = await ledger.purchases({}, page.last))
      ids.push(...page.jobs.map(({ id }) => id));
    expect(ids.sort()).toEqual(members.map(({ id }) => id).sort());
  });
}
