import { KEY_BYTES } from "@longhaul/contracts";
import { expect, test } from "vitest";
import { groupLane, plannedLane } from "../../src/job/steps.ts";
import { group, purchase, ROUTE } from "./jobs.ts";
import { admit, answer, LANE, stateOf } from "./ledger-contract.ts";

const limits = { pollMs: 1_000 };
const CLAIM = { scope: "a", keys: Buffer.alloc(KEY_BYTES, 1).toString("base64") };

async function claimed(ledger, step, route = ROUTE) {
  const lanes = [
    { name: LANE, keyId: ROUTE.keyId },
    { name: plannedLane("", route) },
    { name: groupLane("") },
  ];
  const capacity = { send: 9, check: 9, transfer: 9 };
  const { claims } = await ledger.claim({
    lanes: lanes.map((lane) => ({ ...lane, limits })),
    capacity,
    leaseMs: 60_000,
  });
  return claims.find((claim) => claim.step === step);
}

/** A group of a purchase and a planned member that needs it. */
async function admitChain(ledger, fields, caps = {}) {
  const {
    job,
    members: [first],
  } = group(1, fields);
  const reuse = { workflow: "", holders: [first.id] };
  const planned = purchase({ groupId: job.id, position: 1, state: "running", planned: true, reuse });
  await admit(ledger, { job, members: [first, planned], caps });
  return { job, first, planned };
}

/** Ends the purchase, and returns what would bind the planned member. */
async function readyToBind(ledger, { job, first, planned }) {
  await ledger.update([{ id: first.id, event: { type: "ended", state: "failed", reason: "because" } }]);
  const { lease } = await claimed(ledger, "collect");
  const members = [
    purchase({ id: planned.id, groupId: job.id, position: 1, cost: { usd: 3, basis: "estimate" } }),
  ];
  return {
    lease,
    members,
    claims: [{ ...CLAIM, jobId: planned.id }],
    claimsRead: { upTo: 0, scopes: ["a"] },
  };
}

/** How every database keeps members that wait for others. `open(n)` gives n connections to one new, empty ledger. */
export function testPlannedContract(open) {
  test("reserves a planned member's estimate, and then that of the job which takes its place", async () => {
    const [ledger] = await open(1);
    const caps = { totalUsd: 10 };
    const chain = await admitChain(ledger, {}, caps);
    expect((await ledger.headroom("", caps)).usd).toBe(8);
    expect(await ledger.replace(await readyToBind(ledger, chain))).toBe(true);
    expect((await ledger.headroom("", caps)).usd).toBe(7);
    expect((await claimed(ledger, "submit")).jobs).toMatchObject([
      { id: chain.planned.id, limits: { caps } },
    ]);
  });

  test("binds a member once, however many try", async () => {
    const ledgers = await open(3);
    const replacement = await readyToBind(ledgers[0], await admitChain(ledgers[0]));
    const done = await Promise.all(
      ledgers.map((ledger) => ledger.replace({ ...replacement, claimsRead: undefined })),
    );
    expect(done.filter(Boolean)).toHaveLength(1);
  });

  test.each([
    [
      "its lease was lost",
      (_ledger, _chain, replacement) => Object.assign(replacement, { lease: "another" }),
    ],
    [
      "its group was cancelled",
      (ledger, { job }) => ledger.update([{ id: job.id, event: { type: "cancel" } }]),
    ],
    [
      "another order claimed its row",
      (ledger) => admit(ledger, { claims: [{ ...CLAIM, jobId: "another" }] }),
    ],
  ])("does not bind a member after %s", async (_name, meanwhile) => {
    const [ledger] = await open(1);
    const chain = await admitChain(ledger);
    const replacement = await readyToBind(ledger, chain);
    await meanwhile(ledger, chain, replacement);
    expect(await ledger.replace(replacement)).toBe(false);
    expect(await ledger.get("", [chain.planned.id])).toMatchObject([{ planned: true }]);
  });

  test("gives a planned member only to a runner with the account that admitted it", async () => {
    const [ledger] = await open(1);
    const { first } = await admitChain(ledger);
    await ledger.update([{ id: first.id, event: { type: "cancel" } }]);
    expect(await claimed(ledger, "collect", { ...ROUTE, keyId: "key-2" })).toBeUndefined();
    expect(await claimed(ledger, "collect")).toBeDefined();
  });

  test("drops planned members when a refusal halts their group", async () => {
    const [ledger] = await open(1);
    const { job, planned } = await admitChain(ledger);
    await answer(ledger, await claimed(ledger, "submit"), {
      type: "refused",
      billed: false,
      haltsGroup: true,
    });
    expect([await stateOf(ledger, planned), await stateOf(ledger, job)]).toEqual(["failed", "collecting"]);
    expect(await ledger.spending(60_000)).toEqual([]);
  });

  test("makes a live group due whenever a member settles, even during its refresh, and at no other time", async () => {
    const [ledger] = await open(1);
    const { first } = await admitChain(ledger, { refreshMs: 0 });
    const refresh = async (meanwhile) => {
      const {
        jobs: [{ id }],
        lease,
      } = await claimed(ledger, "refresh");
      await ledger.update([{ id, lease, event: { type: "refreshing" } }, ...meanwhile]);
      await ledger.update([{ id, lease, event: { type: "refreshed", refreshMs: 0 } }]);
    };
    await refresh([{ id: first.id, event: { type: "refused", reason: "because", billed: false } }]);
    await refresh([]);
    expect(await claimed(ledger, "refresh")).toBeUndefined();
  });
}
