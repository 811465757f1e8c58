import { DAY_MS, KEY_BYTES } from "@longhaul/contracts";
import { expect, test } from "vitest";
import { groupLane, providerLane, reuseLane } from "../../src/job/steps.ts";
import { BUDGET_RECORD } from "../../src/ledger/ledger.ts";
import { group, purchase, ROUTE } from "./jobs.ts";

export const LANE = providerLane(ROUTE.provider, ROUTE.baseUrl);
const SAME = { fingerprint: "same", take: 1 };

export function claimFrom(
  ledger,
  { limits = {}, keyId = ROUTE.keyId, leaseMs = 60_000, send = 100, marksSends = false } = {},
) {
  const lanes = [
    { name: LANE, keyId, limits: { pollMs: 1_000, ...limits } },
    { name: groupLane(""), limits: { pollMs: 1_000 } },
  ];
  return ledger
    .claim({ lanes, capacity: { send, check: 100, transfer: 100 }, leaseMs, marksSends })
    .then(({ claims }) => claims);
}

export const admit = (ledger, admission = {}) => ledger.admit({ job: purchase(), caps: {}, ...admission });
export const answer = (ledger, { jobs: [job], lease }, event) =>
  ledger.update([{ id: job.id, lease, event: { send: job.sends, reason: "because", afterMs: 0, ...event } }]);
export const accept = (ledger, claim) =>
  answer(ledger, claim, { type: "accepted", handle: { id: `t-${claim.jobs[0].id}` } });
export const stateOf = async (ledger, { id }) => (await ledger.get("", [id]))[0].state;

/** What every database must do. `open(n)` gives n connections to one new, empty ledger. */
export function testLedgerContract(open) {
  test("admits one of many identical requests, and names the next free take", async () => {
    const ledgers = await open(4);
    await admit(ledgers[0], { identity: { ...SAME, take: 2 } });
    const verdicts = await Promise.all(
      [...ledgers, ...ledgers].map((ledger) => admit(ledger, { identity: SAME })),
    );

    expect(verdicts.filter(({ outcome }) => outcome === "admitted")).toHaveLength(1);
    expect(new Set(verdicts.map(({ job }) => job.id)).size).toBe(1);
    expect(new Set(verdicts.map(({ nextTake }) => nextTake))).toEqual(new Set([3]));
  });

  test("sends an order back to be planned again only if another has claimed one of its own rows", async () => {
    const [ledger] = await open(1);
    const claiming = (scope, ...rows) => {
      const job = purchase();
      const keys = Buffer.concat(rows.map((row) => Buffer.alloc(KEY_BYTES, row))).toString("base64");
      return admit(ledger, {
        job,
        claims: [{ scope, keys, jobId: job.id }],
        claimsRead: { upTo: 0, scopes: ["a", "b"] },
      });
    };
    const verdicts = [
      await claiming("a", 1, 2),
      await claiming("a", 3),
      await claiming("b", 2),
      await claiming("a", 4, 2),
    ];
    expect(verdicts.map(({ outcome }) => outcome)).toEqual(["admitted", "admitted", "admitted", "stale"]);
  });

  test("buys a refused request anew, and an unknown one not", async () => {
    const [ledger] = await open(1);
    await admit(ledger, { identity: SAME });
    await answer(ledger, (await claimFrom(ledger))[0], { type: "refused", billed: false });
    expect(await admit(ledger, { identity: SAME })).toMatchObject({ outcome: "admitted" });

    await answer(ledger, (await claimFrom(ledger))[0], { type: "ambiguous" });
    expect(await admit(ledger, { identity: SAME })).toMatchObject({
      outcome: "repeated",
      job: { state: "unknown" },
    });
  });

  test("buys a request anew a day after its job ended", async () => {
    const [ledger] = await open(1);
    const job = purchase({ state: "succeeded", billed: true, endedAt: Date.now() - DAY_MS - 60_000 });
    await admit(ledger, { job, identity: SAME });
    expect(await admit(ledger, { identity: SAME })).toMatchObject({ outcome: "admitted" });
  });

  test("admits exactly what fits under the lower of the cap and the stored budget", async () => {
    const ledgers = await open(4);
    await ledgers[0].changeRecord(BUDGET_RECORD, () => 0.3);
    const dime = (ledger) =>
      admit(ledger, { job: purchase({ cost: { usd: 0.1, basis: "estimate" } }), caps: { totalUsd: 9 } });
    const verdicts = await Promise.all([...ledgers, ...ledgers].map(dime));

    expect(verdicts.filter(({ outcome }) => outcome === "admitted")).toHaveLength(3);
    expect(await dime(ledgers[0])).toEqual({
      outcome: "over_cap",
      capUsd: 0.3,
      spentUsd: 0.3,
      scope: "totalUsd",
    });
  });

  test("holds unpriced work to a cap, leaves invoices outside it, and frees what was never billed", async () => {
    const [ledger] = await open(1);
    const caps = { totalUsd: 1 };
    expect(await admit(ledger, { job: purchase({ cost: { basis: "unknown" } }), caps })).toMatchObject({
      outcome: "unbounded",
    });
    const { job } = await admit(ledger, { caps });
    expect(await admit(ledger, { job: purchase({ cost: { basis: "invoice" } }), caps })).toMatchObject({
      outcome: "admitted",
    });

    await ledger.update([{ id: job.id, event: { type: "cancel" } }]);
    expect(await admit(ledger, { caps })).toMatchObject({ outcome: "admitted" });
  });

  test("keeps owners apart in reads, repeats and their own caps", async () => {
    const [ledger] = await open(1);
    const as = (owner) =>
      admit(ledger, {
        job: purchase({ owner, handle: { id: `t-${owner}` } }),
        identity: SAME,
        caps: { ownerUsd: 1 },
      });
    const [ada, bob] = [await as("ada"), await as("bob")];

    expect([ada.outcome, bob.outcome]).toEqual(["admitted", "admitted"]);
    expect(await ledger.get("bob", [ada.job.id, "t-ada", "t-bob"])).toMatchObject([{ id: bob.job.id }]);
    expect(await ledger.list({ owner: "bob", limit: 9 })).toMatchObject({ total: 1 });
    expect(await ledger.spending(DAY_MS, "bob")).toMatchObject([{ jobs: 1, usd: 1, sats: 0, unpriced: 0 }]);
    expect(await admit(ledger, { job: purchase({ owner: "bob" }), caps: { ownerUsd: 1 } })).toMatchObject({
      outcome: "over_cap",
    });
  });

  test("gives each due job to one runner, already marked as being sent", async () => {
    const ledgers = await open(4);
    for (let count = 0; count < 12; count += 1) await admit(ledgers[0]);
    const claims = (await Promise.all(ledgers.map((ledger) => claimFrom(ledger, { send: 3 })))).flat();

    expect(new Set(claims.map(({ jobs }) => jobs[0].id)).size).toBe(12);
    expect(claims.map(({ jobs }) => jobs[0].state)).toEqual(Array(12).fill("submitting"));
  });

  test.each([{ inFlight: 2 }, { perMinute: 2 }])("holds all runners together to %o", async (limits) => {
    const ledgers = await open(3);
    for (let count = 0; count < 5; count += 1) await admit(ledgers[0]);
    expect((await Promise.all(ledgers.map((ledger) => claimFrom(ledger, { limits })))).flat()).toHaveLength(
      2,
    );
  });

  test("sends nothing to an account that has just asked for a pause, or with another key", async () => {
    const [ledger] = await open(1);
    await admit(ledger);
    expect(await claimFrom(ledger, { keyId: "key-2" })).toEqual([]);

    await answer(ledger, (await claimFrom(ledger))[0], { type: "deferred", afterMs: 60_000 });
    await admit(ledger);
    expect(await claimFrom(ledger)).toEqual([]);
  });

  test("makes a job unknown when its sender's lease runs out, and still takes a late receipt", async () => {
    const [sender, other] = await open(2);
    const { job } = await admit(sender);
    const [claim] = await claimFrom(sender, { leaseMs: 0 });
    expect((await claimFrom(other)).filter(({ step }) => step === "submit")).toEqual([]);
    expect(await stateOf(other, job)).toBe("unknown");

    await accept(sender, claim);
    expect(await stateOf(other, job)).toBe("running");
  });

  test("writes a journal only under the sender's lease, and keeps it when the sender is lost", async () => {
    const [sender, other] = await open(2);
    const { job } = await admit(sender);
    const [{ lease }] = await claimFrom(sender, { marksSends: true, leaseMs: 0 });
    await sender.update([{ id: job.id, lease, event: { type: "sending", byRow: true } }]);
    const write = (changes, token = lease) =>
      sender.writeJournal({ id: job.id, lease: token, changes: new Map(changes) });
    const [sent, answered] = [
      { outcome: "sent", body: '""' },
      { outcome: "answered", body: "{}", usd: 0.25 },
    ];
    expect(
      await write([
        [0, sent],
        [1, sent],
        [2, sent],
      ]),
    ).toBe(true);
    await write([
      [0, answered],
      [1, undefined],
    ]);
    expect(await write([[3, sent]], "another")).toBe(false);

    await claimFrom(other);
    expect(await stateOf(other, job)).toBe("collecting");
    expect(await write([[2, answered]])).toBe(false);
    expect(await other.readJournal(job.id, 0)).toEqual([
      { place: 0, ...answered },
      { place: 2, ...sent },
    ]);
    await other.update([{ id: job.id, event: { type: "journalKept", billedRows: 1 } }]);
    expect(await other.readJournal(job.id, 0)).toEqual([]);
  });

  test("leaves a job with a runner that renews its lease", async () => {
    const [sender, other] = await open(2);
    const { job } = await admit(sender);
    await sender.renew(await claimFrom(sender, { leaseMs: 0 }), 60_000);
    expect(await claimFrom(other)).toEqual([]);
    expect(await stateOf(other, job)).toBe("submitting");
  });

  test.each([
    ["in full batches, taking along what is about to be due", 60_000, [3, 3]],
    ["nothing that is more than an interval from being due", 1_000, [3, 1]],
  ])("polls %s", async (_, pollMs, sizes) => {
    const [ledger] = await open(1);
    for (let count = 0; count < 8; count += 1) await admit(ledger);
    for (const [index, claim] of (await claimFrom(ledger)).entries()) {
      await answer(ledger, claim, {
        type: "accepted",
        handle: { id: `t${index}` },
        afterMs: index < 4 ? 0 : 60_000,
      });
    }
    const claims = await claimFrom(ledger, { limits: { pollBatch: 3, pollMs } });
    expect(claims.map(({ jobs }) => jobs.length)).toEqual(sizes);
  });

  test("lets a job that waits for others rest, and wakes it as each of them settles", async () => {
    const [ledger] = await open(1);
    const holders = [(await admit(ledger)).job, (await admit(ledger)).job];
    const reuse = { workflow: "", holders: holders.map(({ id }) => id) };
    const { job } = await admit(ledger, { job: purchase({ state: "running", reuse }) });
    const request = {
      lanes: [{ name: reuseLane(""), limits: { pollMs: 1_000 } }],
      capacity: { send: 0, check: 1, transfer: 0 },
      leaseMs: 60_000,
    };
    const look = async () => (await ledger.claim(request)).claims;

    await answer(ledger, (await look())[0], { type: "awaited", send: undefined, afterMs: DAY_MS });
    for (const _holder of holders) {
      const [{ state, awaits }] = await ledger.get("", [job.id]);
      expect([state, await look()]).toEqual(["running", []]);
      await ledger.update([{ id: awaits, event: { type: "cancel" } }]);
    }
    expect(await stateOf(ledger, job)).toBe("collecting");
  });

  test("sends a group's first member alone, and the rest once it is answered", async () => {
    const [ledger] = await open(1);
    await admit(ledger, group(4));
    const scouts = await claimFrom(ledger);
    expect(scouts).toHaveLength(1);

    await accept(ledger, scouts[0]);
    expect((await claimFrom(ledger)).filter(({ step }) => step === "submit")).toHaveLength(3);
  });

  test("stops a group at the first answer that the rest would share", async () => {
    const [ledger] = await open(1);
    const { job } = await admit(ledger, group(4));
    await answer(ledger, (await claimFrom(ledger))[0], { type: "refused", billed: false, haltsGroup: true });

    expect((await ledger.members(job.id)).map(({ state, sends }) => `${state} ${sends}`)).toEqual([
      "failed 1",
      "failed 0",
      "failed 0",
      "failed 0",
    ]);
    expect(await claimFrom(ledger)).toMatchObject([{ step: "finish" }]);
    expect(await ledger.spending(DAY_MS)).toEqual([]);
  });

  test("finishes a group whose last members settle at the same moment in different processes", async () => {
    const ledgers = await open(4);
    const { job } = await admit(ledgers[0], group(5));
    const refuse = (ledger, claim) => answer(ledger, claim, { type: "refused", billed: true });
    await refuse(ledgers[0], (await claimFrom(ledgers[0]))[0]);
    await Promise.all((await claimFrom(ledgers[0])).map((claim, index) => refuse(ledgers[index], claim)));
    expect(await stateOf(ledgers[0], job)).toBe("collecting");
  });

  test("lets one of two simultaneous retries through", async () => {
    const ledgers = await open(2);
    const { job } = await admit(ledgers[0], { job: group(1, { state: "failed" }).job, members: [] });
    const retry = (ledger) => admit(ledger, { job, retry: true, members: [purchase({ groupId: job.id })] });

    expect((await Promise.all(ledgers.map(retry))).map(({ outcome }) => outcome).sort()).toEqual([
      "admitted",
      "repeated",
    ]);
    expect(await ledgers[0].members(job.id)).toMatchObject([{ round: 1 }]);
  });

  test("lists newest first in pages, and searches text as text", async () => {
    const [ledger] = await open(1);
    for (const label of ["100% Kite", "1000 kites", "a canoe"])
      await admit(ledger, { job: purchase({ label }) });
    const first = await ledger.list({ owner: "", limit: 2 });
    const second = await ledger.list({ owner: "", limit: 2, after: first.jobs[1].id });

    expect([...first.jobs, ...second.jobs].map(({ label }) => label).sort()).toEqual([
      "100% Kite",
      "1000 kites",
      "a canoe",
    ]);
    expect(first.jobs[0].createdAt).toBeGreaterThanOrEqual(second.jobs[0].createdAt);
    expect(await ledger.list({ owner: "", limit: 9, text: "0% kITE" })).toMatchObject({ total: 1 });
  });

  test("expires what ended long ago with its request key, and nothing unfinished", async () => {
    const [ledger] = await open(1);
    const old = { state: "succeeded", endedAt: Date.now() - 3 * DAY_MS };
    const family = (...members) => {
      const { job } = group(members.length, old);
      return { job, members: members.map((fields) => purchase({ groupId: job.id, ...fields })) };
    };
    const gone = [{ job: purchase(old), identity: SAME }, family(old, old)];
    const kept = [
      { job: purchase({ ...old, endedAt: Date.now() }) },
      { job: purchase({ ...old, state: "unknown" }) },
      { job: purchase({ ...old, copiesAsked: 1 }) },
      { job: purchase({ state: "running" }) },
      family(old, { ...old, state: "unknown" }),
    ];
    for (const admission of [...gone, ...kept]) await admit(ledger, admission);

    expect(await ledger.expire(2 * DAY_MS)).toHaveLength(4);
    expect(await ledger.expire(2 * DAY_MS)).toEqual([]);
    const { jobs } = await ledger.list({ owner: "", limit: 9 });
    expect(jobs.map(({ id }) => id).sort()).toEqual(kept.map(({ job }) => job.id).sort());
    expect(await ledger.members(kept[4].job.id)).toHaveLength(2);
  });

  test("expires stale records, and never the budget", async () => {
    const [ledger] = await open(1);
    const chat = { owner: "ada", kind: "conversation", key: "one" };
    for (const key of [chat, BUDGET_RECORD]) await ledger.changeRecord(key, () => 1);
    await ledger.expire(DAY_MS);
    expect(await ledger.readRecord(chat)).toBe(1);

    await ledger.expire(-1_000);
    expect([await ledger.readRecord(chat), await ledger.readRecord(BUDGET_RECORD)]).toEqual([undefined, 1]);
  });

  test("counts paid requests by state, and times the most overdue", async () => {
    const [ledger] = await open(1);
    expect(await ledger.overview()).toEqual({ states: [], oldestDueMs: 0 });
    await admit(ledger, group(3));
    expect((await ledger.overview()).states).toEqual([{ state: "queued", jobs: 3 }]);
    await expect.poll(async () => (await ledger.overview()).oldestDueMs).toBeGreaterThan(0);
  });

  test("changes a record atomically, and deletes it", async () => {
    const ledgers = await open(4);
    const key = { owner: "ada", kind: "counter", key: "visits" };
    await Promise.all(ledgers.map((ledger) => ledger.changeRecord(key, (count = 0) => count + 1)));
    expect(await ledgers[0].readRecords("ada", "counter")).toEqual(new Map([["visits", 4]]));
    expect(await ledgers[0].changeRecord(key, () => undefined)).toBe(4);
    expect(await ledgers[0].readRecord(key)).toBeUndefined();
  });
}
