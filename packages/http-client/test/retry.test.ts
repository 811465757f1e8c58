import fc from "fast-check";
import { expect, it } from "vitest";
import { backoffMs, retryAfterMs } from "../src/retry.ts";

it("backs off between half and all of a doubling, capped delay", () => {
  const property = fc.property(fc.nat(2000), fc.integer({ min: 1, max: 10_000 }), (attempt, baseMs) => {
    const full = Math.min(60_000, baseMs * 2 ** attempt);
    const ms = backoffMs(attempt, { baseMs, maxMs: 60_000 });
    expect(ms).toBeGreaterThanOrEqual(full / 2);
    expect(ms).toBeLessThanOrEqual(full);
  });
  fc.assert(property, { seed: 1 });
});

it("spreads callers out", () => {
  const delays = Array.from({ length: 100 }, () => backoffMs(0, { baseMs: 10_000, maxMs: 10_000 }));
  expect(new Set(delays).size).toBeGreaterThan(50);
});

it.each([
  [{}, undefined],
  [{ "retry-after": "0" }, 0],
  [{ "retry-after": "1.5" }, 1500],
  [{ "retry-after": "9", "retry-after-ms": "250" }, 250],
  [{ "retry-after": "Thu, 01 Jan 2026 00:01:00 GMT" }, 60_000],
  [{ "retry-after": "Wed, 31 Dec 2025 00:00:00 GMT" }, 0],
  [{ "retry-after": "-1" }, undefined],
  [{ "retry-after": "in 5" }, undefined],
])("reads the wait in %j", (headers, expected) => {
  expect(retryAfterMs(headers, Date.UTC(2026, 0, 1))).toBe(expected);
});
