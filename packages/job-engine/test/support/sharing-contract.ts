import { range } from "es-toolkit";
import { expect, test } from "vitest";
import { providerLane, reuseLane } from "../../src/job/steps.ts";
import { sql } from "../../src/ledger/sql.ts";
import { sqlLedger } from "../../src/ledger/sql-ledger.ts";
import { group, purchase, ROUTE } from "./jobs.ts";
import { accept, admit, answer, claimFrom, LANE } from "./ledger-contract.ts";

/** Sends this many jobs, one after another, and gives their labels. */
async function sendNext(ledger, count) {
  const labels = [];
  for (const _each of range(count)) {
    const claim = (await claimFrom(ledger, { send: 1 })).find(({ step }) => step === "submit");
    await accept(ledger, claim);
    labels.push(claim.jobs[0].label);
  }
  return labels;
}

function admitGroup(ledger, label, size) {
  const { job, members } = group(size);
  return admit(ledger, { job, members: members.map((member) => ({ ...member, label })) });
}

/** How every database shares sends among orders, and follows large groups. `open(n)` gives n connections to one new, empty database. */
export function testSharingContract(open) {
  const openLedger = async () => sqlLedger((await open(1))[0]);

  test("one job does not wait behind another owner's 289, which keep their own order", async () => {
    const ledger = await openLedger();
    for (const at of range(289)) await admit(ledger, { job: purchase({ owner: "ann", label: `ann ${at}` }) });
    await sendNext(ledger, 5);
    await admit(ledger, { job: purchase({ owner: "ann", label: "ann again" }) });
    await admit(ledger, { job: purchase({ owner: "bob", label: "bob" }) });
    expect(await sendNext(ledger, 4)).toEqual(["ann 5", "bob", "ann 6", "ann 7"]);
  });

  test("one job does not wait behind its owner's large group, and two groups take turns", async () => {
    const ledger = await openLedger();
    await admitGroup(ledger, "table", 300);
    await sendNext(ledger, 20);
    await admit(ledger, { job: purchase({ label: "image" }) });
    expect(await sendNext(ledger, 2)).toContain("image");
    await admitGroup(ledger, "list", 300);
    expect((await sendNext(ledger, 20)).filter((label) => label === "list")).toHaveLength(10);
  });

  test("a paid result is saved although newer ones keep coming, with lower turns", async () => {
    const ledger = await openLedger();
    const lanes = [{ name: LANE, keyId: ROUTE.keyId, limits: { pollMs: 1 } }];
    const take = async (pool) =>
      (
        await ledger.claim({
          lanes,
          capacity: { send: 0, check: 0, transfer: 0, [pool]: 1 },
          leaseMs: 60_000,
        })
      ).claims[0];
    const deliverNext = async () => answer(ledger, await take("send"), { type: "delivered", deliveries: [] });
    for (const label of ["first", "second"]) await admit(ledger, { job: purchase({ label }) });
    await take("send");
    await deliverNext();

    const saved = [];
    // Each claim is an even draw, so this fails once in 10^12 runs.
    while (saved.length < 40 && !saved.includes("second")) {
      await admit(ledger, { job: purchase({ label: "newer" }) });
      await deliverNext();
      saved.push((await take("download")).jobs[0].label);
    }
    expect(saved).toContain("second");
  });

  test("members that buy nothing yet go strictly by turn, so that a row's next step precedes the rows below", async () => {
    const ledger = await openLedger();
    const { job, members } = group(40);
    const reuse = { workflow: "", holders: [] };
    await admit(ledger, { job, members: members.map((member) => ({ ...member, state: "running", reuse })) });
    // The first rows fall due last, as a later step does.
    for (const { id } of members.toReversed()) {
      await ledger.update([{ id, event: { type: "setback", reason: "Not yet", afterMs: 0 } }]);
    }
    const lanes = [{ name: reuseLane(""), copies: true, limits: { pollMs: 1 } }];
    const capacity = { send: 0, check: 0, transfer: 0, download: 1, copy: 1 };
    const positions = [];
    for (const _each of members)
      positions.push((await ledger.claim({ lanes, capacity, leaseMs: 60_000 })).claims[0].jobs[0].position);
    expect(positions).toEqual(range(40));
  });

  test("a sender that saves its result keeps the job, until its lease runs out", async () => {
    const ledger = await openLedger();
    await admit(ledger);
    const [claim] = await claimFrom(ledger);
    const {
      lease,
      jobs: [{ id, sends }],
    } = claim;
    await ledger.update([
      { id, lease, savesNext: true, event: { type: "delivered", send: sends, deliveries: [] } },
    ]);
    expect(await claimFrom(ledger)).toEqual([]);

    await ledger.renew([claim], 0);
    expect(await claimFrom(ledger)).toMatchObject([{ step: "collect", jobs: [{ id, staging: lease }] }]);
  });

  test("a busy lane does not take every free place from another", async () => {
    const ledger = await openLedger();
    for (const _each of range(50)) await admit(ledger);
    const route = { ...ROUTE, provider: "other" };
    await admit(ledger, { job: purchase({ route }) });
    const other = providerLane(route.provider, route.baseUrl);
    const lanes = [LANE, other].map((name) => ({ name, keyId: ROUTE.keyId, limits: { pollMs: 1 } }));
    const served = [];
    // Each place is an even draw, so this fails once in 10^12 runs.
    while (served.length < 40 && !served.includes(other)) {
      const { claims } = await ledger.claim({
        lanes,
        capacity: { send: 1, check: 0, transfer: 0 },
        leaseMs: 60_000,
      });
      served.push(claims[0].lane);
    }
    expect(served).toContain(other);
  });

  test("a block's revision rises with any change to its members, an older version's too, and no other's", async () => {
    const [database] = await open(1);
    const ledger = sqlLedger(database);
    const { job, members } = group(250);
    await admit(ledger, { job, members });
    let before = await ledger.blocks(job.id);
    const changed = async () => {
      const [earlier, now] = [before, await ledger.blocks(job.id)];
      before = now;
      return now.filter(({ revision }, at) => revision > earlier[at].revision).map(({ number }) => number);
    };

    await ledger.update([{ id: members[199].id, event: { type: "amended", usd: 2 } }]);
    expect(await changed()).toEqual([1]);
    await database.write(function* () {
      yield sql`UPDATE jobs SET document = document WHERE id = ${members[200].id}`;
    });
    expect(await changed()).toEqual([2]);
    expect((await ledger.members(job.id, 2)).map(({ position }) => position)).toEqual(range(200, 250));
  });
}
