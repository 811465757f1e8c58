import { expect, test } from "vitest";
import { causesOfLoss } from "../../scripts/chaos/losses.ts";

const REACHED = "its request reached the fake";
const DIED = "The process that was sending it stopped before the provider answered.";
const REFUSED = "It answered: Refusal 1. Not valid (HTTP 401)";
const CUT_AT = 100_000;

let serial = 0;

function job(state, fields = {}) {
  const usual = {
    kind: "purchase",
    label: "t000001",
    route: {},
    ready: true,
    sends: 1,
    round: 0,
    sentAt: 0,
    error: "No",
  };
  return { id: `lh_${serial++}`, state, ...usual, ...fields };
}

function halted(reason, groupId) {
  return job("failed", { label: "t000002", sends: 0, error: `Not sent: ${reason}`, groupId });
}

/** Each of `met` is the fault that one arrival of the first tag met. */
function causes(jobs, met = []) {
  const arrivals = met.map((kind) => ({ key: "t000001", fault: { kind } }));
  return [
    ...causesOfLoss(
      { jobs, orders: [], directRows: [] },
      { traffic: { arrivals, refusals: 1 }, network: { cuts: [CUT_AT] } },
    ).values(),
  ];
}

/** Each of `entries` is for the same row, in a purchase of its own. Each of `faults` met one arrival of that row. */
function rowCauses(entries, faults = [], fields = {}) {
  const prompt = "row 1 of t000001";
  const directRows = entries.map(([outcome, reason = "No"]) => ({
    job: job(outcome ? "succeeded" : "failed", { route: { provider: "gemini-direct-v1beta" }, ...fields }),
    place: 0,
    prompt,
    outcome,
    body: JSON.stringify(reason),
  }));
  const arrivals = [{ key: "row 2 of t000001" }, ...faults.map((fault) => ({ key: prompt, fault }))];
  const witnesses = { traffic: { arrivals, refusals: 1 }, network: { cuts: [CUT_AT] } };
  return [
    ...causesOfLoss({ jobs: directRows.map((row) => row.job), orders: [], directRows }, witnesses).values(),
  ];
}

test("a direct row that failed or is in doubt needs an arrival of that row, a kill or an outage", () => {
  expect(rowCauses([["sent"]], [{ kind: "drop" }])).toEqual([REACHED]);
  expect(rowCauses([["sent"]])).toEqual(["unexplained"]);
  expect(rowCauses([["sent"]], [{ kind: "throttle" }])).toEqual(["unexplained"]);
  expect(rowCauses([["sent"], ["answered"]], [undefined])).toEqual(["unexplained"]);
  expect(rowCauses([["sent", DIED]])).toEqual(["killed before its first byte"]);
  expect(rowCauses([["sent"]], [], { endedAt: CUT_AT })).toEqual(["cut off as the network went"]);
  expect(rowCauses([["failed"]], [], { endedAt: CUT_AT })).toEqual(["unexplained"]);
});

test("a direct purchase may fail whole only where its first row's key was refused", () => {
  const refusal = { kind: "reply", status: 401 };
  expect(rowCauses([[]], [refusal])).toEqual([REACHED]);
  expect(rowCauses([[]], [{ kind: "drop" }])).toEqual(["unexplained"]);
  expect(rowCauses([["sent"]], [refusal])).toEqual(["unexplained"]);
});

test("a failure needs an arrival of its own, which was not told to come back later", () => {
  expect(causes([job("failed")], ["reply"])).toEqual([REACHED]);
  expect(causes([job("failed")])).toEqual(["unexplained"]);
  expect(causes([job("failed", { sends: 2 })], ["throttle", "overload"])).toEqual(["unexplained"]);
  expect(causes([job("failed"), job("succeeded")], ["delay"])).toEqual(["unexplained"]);
});

test("an unknown job that never arrived is put down to a kill or an outage only where there was one", () => {
  expect(causes([job("unknown", { error: DIED })])).toEqual(["killed before its first byte"]);
  expect(causes([job("unknown", { error: DIED, sends: 2 })], ["throttle"])).toEqual([
    "killed before its first byte",
  ]);
  expect(causes([job("unknown", { error: DIED })], ["throttle"])).toEqual([REACHED]);
  expect(causes([job("unknown", { sentAt: CUT_AT })])).toEqual(["cut off as the network went"]);
  expect(causes([job("failed", { sentAt: CUT_AT })])).toEqual(["unexplained"]);
  expect(causes([job("unknown")])).toEqual(["unexplained"]);
});

test("a request that waited unread is put down to an outage only if it was reset as that began", () => {
  const reset = { error: "the connection was closed early (ECONNRESET)", sentAt: CUT_AT - 20_000 };
  expect(causes([job("unknown", { ...reset, endedAt: CUT_AT + 50 })])).toEqual([
    "cut off as the network went",
  ]);
  for (const endedAt of [CUT_AT - 50, CUT_AT + 10_000])
    expect(causes([job("unknown", { ...reset, endedAt })])).toEqual(["unexplained"]);
  expect(causes([job("unknown", { ...reset, error: "It timed out", endedAt: CUT_AT })])).toEqual([
    "unexplained",
  ]);
});

test("a halted job is explained only by a refused key in its own group", () => {
  const refused = job("failed", { error: REFUSED, groupId: "a" });
  expect(causes([refused, halted(REFUSED, "a"), halted(REFUSED, "b")], ["reply"])).toEqual([
    REACHED,
    "its group's key was refused",
    "unexplained",
  ]);
  expect(causes([job("failed", { groupId: "a" }), halted("No", "a")], ["reply"])).toEqual([
    REACHED,
    "unexplained",
  ]);
});

test("a refusal explains the failure of one upload", () => {
  const upload = (error) => job("failed", { ready: false, sends: 0, error });
  expect(causes([upload(REFUSED), upload(REFUSED), upload("ECONNREFUSED")])).toEqual([
    REACHED,
    "unexplained",
    "unexplained",
  ]);
});

test("a member that buys nothing may fail only where its holder gave no result", () => {
  const causeBeside = (holder, facts = {}) =>
    causes([holder, job("failed", { reuse: { holders: [holder.id] }, facts })]);
  const succeeded = job("succeeded", { files: [{ role: "1" }], notices: [], copiesAsked: 0 });
  expect(causeBeside(job("cancelled"))).toEqual(["the job that held its row gave no result"]);
  expect(causeBeside(succeeded, { holderRole: "2" })).toEqual(["the job that held its row gave no result"]);
  expect(causeBeside(succeeded, { holderRole: "1" })).toEqual(["unexplained"]);
  expect(causeBeside(succeeded)).toEqual(["unexplained"]);
  const inDoubt = job("failed", {
    reuse: { holders: [succeeded.id] },
    facts: {},
    error: `It may have been billed. ${DIED}`,
  });
  expect(causes([succeeded, inDoubt])).toEqual(["the job that held its row gave no result"]);
  const afterCancel = {
    ...inDoubt,
    error: "It may have been billed. Abandoned. It may still have been billed.",
  };
  expect(causes([{ ...succeeded, cancel: "requested" }, afterCancel])).toEqual([
    "the job that held its row gave no result",
  ]);
  expect(causes([succeeded, afterCancel])).toEqual(["unexplained"]);
});
