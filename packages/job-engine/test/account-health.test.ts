import { expect, test } from "vitest";
import { healthAfter, withoutStalePause } from "../src/job/account-health.ts";
import { DEFAULT_WAITS } from "../src/waits.ts";

const HEALTHY = { closedUntil: 0, unknowns: 0 };
const HOUR_MS = 3_600_000;
const lost = { type: "ambiguous", reason: "HTTP 502" };
const busy = { type: "deferred", reason: "HTTP 529", afterMs: 0, cause: "provider" };
const accepted = { type: "accepted" };

const after = (health, event, now = 0) => healthAfter(health, "a job", event, { now, waits: DEFAULT_WAITS });
const afterAll = (events) => events.reduce((health, event) => after(health, event), HEALTHY);
/** Sends the probe as soon as the gate opens. */
const probe = (health, event) =>
  after({ ...health, pause: { ...health.pause, probe: "a job" } }, event, health.closedUntil);

function waitsBetween(first, event, probes) {
  const waits = [first.closedUntil];
  for (let health = first; waits.length <= probes; ) {
    const next = probe(health, event);
    waits.push(next.closedUntil - health.closedUntil);
    health = next;
  }
  return waits;
}

test("only three unknown outcomes in a row trip the breaker", () => {
  expect(afterAll([lost, lost, accepted, lost, lost])).toEqual({ closedUntil: 0, unknowns: 2 });
  expect(afterAll([lost, lost, lost])).toMatchObject({ closedUntil: 5_000, pause: { cause: "breaker" } });
});

test("the breaker's waits double from five seconds up to an hour", () => {
  expect(waitsBetween(afterAll([lost, lost, lost]), lost, 11).map((ms) => ms / 1_000)).toEqual([
    5, 10, 20, 40, 80, 160, 320, 640, 1_280, 2_560, 3_600, 3_600,
  ]);
});

test("a busy provider is probed after waits that double up to a minute", () => {
  for (const [probes, ms] of waitsBetween(after(HEALTHY, busy), busy, 12).entries()) {
    const full = Math.min(60_000, 500 * 2 ** probes);
    expect(ms).toBeGreaterThanOrEqual(full / 2);
    expect(ms).toBeLessThanOrEqual(full);
  }
});

test("requests that were already under way neither lengthen a pause nor end it", () => {
  const tripped = afterAll([lost, lost, lost]);
  for (const event of [lost, busy, accepted]) expect(after(tripped, event)).toEqual(tripped);
});

test("a provider's own Retry-After is kept to, whichever request brings it", () => {
  expect(afterAll([busy, { ...busy, afterMs: 30_000 }]).closedUntil).toBe(30_000);
});

test.each([accepted, { type: "delivered" }, { type: "refused" }])(
  "a probe that is $type ends the pause",
  (event) => {
    expect(probe(afterAll([lost, lost, lost]), event)).toEqual({ closedUntil: 5_000, unknowns: 0 });
  },
);

test("an outage in between does not reset the breaker, nor the time since when the account has waited", () => {
  const offline = probe(afterAll([lost, lost, lost]), { ...busy, cause: "network" });
  expect(offline.pause).toMatchObject({ cause: "network", since: 0 });
  expect(probe(offline, lost).closedUntil - offline.closedUntil).toBe(10_000);
});

test("a pause that nobody has probed for an hour is forgotten", () => {
  const tripped = afterAll([lost, lost, lost]);
  expect(withoutStalePause(tripped, HOUR_MS)).toBe(tripped);
  expect(withoutStalePause(tripped, 2 * HOUR_MS)).toEqual({ closedUntil: 5_000, unknowns: 0 });
});
