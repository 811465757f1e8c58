import { absorbsRepeat, countsAsSpending, DAY_MS, hasEnded, isSettled } from "@longhaul/contracts";
import fc from "fast-check";
import { expect, test } from "vitest";
import { nextStep } from "../src/job/steps.ts";
import { applyChange, transition } from "../src/job/transition.ts";
import { purchase } from "./support/jobs.ts";

const RUNS = { seed: 20261225, numRuns: 1_000 };
const reason = "because";
const send = fc.integer({ min: 1, max: 3 });

const anyEvent = fc.oneof(
  { weight: 3, arbitrary: fc.constant({ type: "sending" }) },
  {
    weight: 5,
    arbitrary: fc
      .tuple(
        send,
        fc.constantFrom(
          { type: "accepted", handle: { id: "t1" }, afterMs: 10 },
          { type: "delivered", deliveries: [] },
          { type: "refused", reason, billed: false, haltsGroup: false },
          { type: "deferred", reason, afterMs: 10 },
          { type: "ambiguous", reason },
        ),
      )
      .map(([send, outcome]) => ({ ...outcome, send })),
  },
  {
    weight: 8,
    arbitrary: fc.constantFrom(
      { type: "prepared", prepared: null },
      { type: "invoiced", prepared: null, payment: { invoice: "ln", sats: 5, expiresAt: 1 }, afterMs: 10 },
      { type: "found", handle: { id: "t2" } },
      { type: "searched", searching: false, afterMs: undefined },
      { type: "progressed", afterMs: 10 },
      { type: "generated", result: "link" },
      { type: "collected", copies: 0 },
      { type: "ended", state: "failed", reason },
      { type: "gaveUp", reason },
      { type: "setback", reason, afterMs: 10 },
      { type: "cancel" },
      { type: "cancelAnswered", answer: "sent" },
      { type: "refresh" },
      { type: "redirected", destination: { folder: "/elsewhere" } },
      { type: "halted", reason },
      { type: "unheld" },
      { type: "withheld", reason },
      { type: "awaited", holder: "job-0", afterMs: 10 },
    ),
  },
);

/** Checks every step of every history. */
function forEveryStep(check) {
  fc.assert(
    fc.property(fc.array(anyEvent, { maxLength: 30, size: "max" }), (events) => {
      let job = purchase({ dueAt: 0 });
      const history = [];
      for (const [now, event] of events.entries()) {
        const after = transition(job, event, now);
        if (after !== job) history.push(event);
        check({ before: job, event, after, history, now });
        job = after;
      }
    }),
    RUNS,
  );
}

test("a job is sent again only after the provider clearly said not now", () => {
  forEveryStep(({ after, history }) => {
    const deferrals = history.filter(({ type }) => type === "deferred").length;
    expect(after.sends).toBeLessThanOrEqual(deferrals + 1);
  });
});

test("a job that is not settled always has a step that falls due", () => {
  forEveryStep(({ after }) => {
    expect(isSettled(after) || (nextStep(after) !== undefined && after.dueAt !== undefined)).toBe(true);
  });
});

test("work that the provider may have taken on counts as spent, and absorbs repeats for a day", () => {
  forEveryStep(({ after, history, now }) => {
    const last = history.findLast(({ type }) => ["sending", "refused", "deferred"].includes(type));
    const mayBeBilled = last?.type === "sending";
    expect(!mayBeBilled || (countsAsSpending(after) && absorbsRepeat(after, 0, now + DAY_MS / 2))).toBe(true);
  });
});

test("an ended job stays ended, unless its receipt comes late or its unsaved result is asked for again", () => {
  forEveryStep(({ before, event, after }) => {
    const lateReceipt = before.state === "cancelled" && ["accepted", "delivered"].includes(event.type);
    const askedAgain = before.resumeAs === after.state && event.type === "redirected";
    expect(!hasEnded(before) || lateReceipt || askedAgain || after.state === before.state).toBe(true);
  });
});

test("a setback never changes a job's state", () => {
  forEveryStep(({ before, event, after }) => {
    expect(event.type !== "setback" || after.state === before.state).toBe(true);
  });
});

test("a runner that has lost its lease is ignored, except for what became of its paid request", () => {
  const lease = { token: "theirs", until: 10 };
  const running = purchase({ state: "running", lease });
  expect(
    applyChange(running, { id: running.id, lease: "ours", event: { type: "generated", result: 1 } }, 0),
  ).toBeUndefined();

  const unknown = purchase({ state: "unknown", sends: 1, lease });
  const event = { type: "accepted", send: 1, handle: { id: "t1" }, afterMs: 10 };
  expect(applyChange(unknown, { id: unknown.id, lease: "ours", event }, 0)).toMatchObject({
    state: "running",
    lease,
  });
});
