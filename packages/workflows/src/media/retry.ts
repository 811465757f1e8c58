import { LonghaulError, type Retrying, type RetryRequest, type RetryRound } from "@longhaul/contracts";
import { fingerprint, fingerprintOrder } from "@longhaul/job-engine";
import { NamedRows, SAMPLE_ROWS } from "../rows/named-rows.ts";
import { buyingLimit } from "../rows/reuse.ts";
import type { Packing } from "./member.ts";
import type { MediaPlan } from "./plan.ts";
import { type MediaResult, resultsOf } from "./results.ts";
import { planRound } from "./reuse.ts";

/** Sends stored requests again, under the key that this process has now. */
export async function planRetry(
  { claimsAfter }: MediaPlan,
  request: RetryRequest,
  context: Retrying,
  packing: Packing,
): Promise<RetryRound> {
  const { group, members, routeTo } = context;
  if (request.settings) {
    throw new LonghaulError("A retry of images or videos cannot change their settings", {
      remedy: "Edit those rows in the table and order it again: the others are reused",
    });
  }
  const results = resultsOf(group, members, packing);
  const asked = request.rows
    ? named(results, request.rows)
    : results.filter(({ state }) => state !== "succeeded");
  const wanted = asked.filter(({ inDoubt }) => request.includeUnknown || !inDoubt);
  const leftInDoubt = asked.length - wanted.length;
  if (wanted.length === 0) return { items: [], leftInDoubt };

  const rows = wanted.map(({ row }) => ({ ...row, route: routeTo(row.route.provider) }));
  const total = results.length;
  const redo = new Set(wanted.filter(({ state }) => state === "succeeded").map(({ number }) => number));
  const round = await planRound(
    rows,
    { packing, total, claimsAfter, buysUpTo: buyingLimit(request), redo },
    context,
  );
  const whole = round.rows.toBuy === rows.length ? round.items : await packing.pack(rows, total, context);
  const same = fingerprintOrder(whole, { retryOf: group });
  // Named rows get their own fingerprint, so that redoing them is not a repeat of the retry that fixed them.
  return {
    ...round,
    leftInDoubt,
    sample: wanted.slice(0, SAMPLE_ROWS),
    fingerprint: request.rows ? fingerprint([same, "named"]) : same,
  };
}

function named(results: readonly MediaResult[], names: readonly string[]): MediaResult[] {
  const rows = new NamedRows<MediaResult>(names);
  for (const result of results) rows.offer(result, result.key, result.number);
  const found = rows.found();
  return results.filter((result) => found.has(result));
}
