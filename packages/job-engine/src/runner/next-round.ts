import {
  explain,
  formatUsd,
  type Job,
  LonghaulError,
  type Round,
  toMicros,
  totalCost,
} from "@longhaul/contracts";
import { capRefusal } from "../desk/consent.ts";
import { claimsOf, draftMembers, noticesOf } from "../desk/draft-jobs.ts";
import type { JobEvent } from "../job/events.ts";
import type { StepContext } from "./step.ts";

/**
 * Admits a round that a workflow asks for. No user is there to consent, so a round that exceeds the group's
 * allowance is held.
 */
export async function orderNextRound(
  group: Job,
  plan: () => Promise<Round>,
  { deps }: StepContext,
): Promise<JobEvent> {
  const { ledger, waits } = deps;
  const { allowance } = group;
  if (!allowance) throw new LonghaulError("The group may not order more by itself", { remedy: "Retry it" });
  const earlier = await ledger.members(group.id);
  const leftUsd = Math.max(0, allowance.usd - (totalCost(earlier)?.usd ?? 0));

  const round = await plan();
  const maxCostUsd = allowance.isCeiling ? leftUsd : undefined;
  const members = draftMembers(round.items, { group, earlier, maxCostUsd }, deps);
  const cost = totalCost(members);
  const summary = `Buying ${round.rows?.toBuy ?? members.length} of its rows`;
  const held = (reason: string, refusal?: string): JobEvent => ({
    type: "held",
    reason: `Held. ${reason}`,
    hold: { cost, refusal },
  });

  const objection = objectionTo(members, leftUsd, Date.now() - allowance.grantedAt > waits.lapseMs);
  const verdict = await ledger.admit({
    job: { ...group, notices: noticesOf(round, deps) },
    members,
    continues: true,
    claims: claimsOf(round.items, members),
    claimsRead: round.claimsRead,
    identity:
      round.fingerprint === undefined ? undefined : { fingerprint: round.fingerprint, take: round.take ?? 1 },
    caps: allowance.caps,
    preview: objection !== undefined,
  });
  switch (verdict.outcome) {
    case "repeated":
      throw new LonghaulError(`This repeats ${verdict.job.id}, so nothing was bought`, {
        remedy: "Use that job",
      });
    case "admitted":
      return objection ? held(`${summary} ${objection}.`) : { type: "released" };
    case "stale":
      // The group is still due, so its workflow plans again.
      return { type: "released" };
    default: {
      const refusal = explain(capRefusal(verdict, { summary, cost }));
      return held(refusal, refusal);
    }
  }
}

function objectionTo(members: readonly Job[], leftUsd: number, hasLapsed: boolean): string | undefined {
  const cost = totalCost(members);
  if (!cost) return undefined;
  if (hasLapsed) return "would come days after they were asked for";
  // Unpriced work reserves what is left of the ceiling. With nothing left, it would pass for free.
  if (members.some(({ cost: { basis, usd } }) => basis === "limit" && usd === 0)) {
    return "has no known price, and the limit that came with the call is used up";
  }
  if (toMicros(cost.usd ?? 0) <= toMicros(leftUsd)) return undefined;
  return `is estimated at ${formatUsd(cost.usd ?? 0)}, and only ${formatUsd(leftUsd)} may be spent without asking`;
}
