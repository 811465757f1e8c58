import type { Cost } from "@longhaul/contracts";
import { formatUsd, LonghaulError, toMicros } from "@longhaul/contracts";
import type { Verdict } from "../ledger/ledger.ts";
import type { Caller, DeskContext } from "./caller.ts";
import { fingerprint } from "./order.ts";

/** Nothing is bought until the caller comes back with a person's consent to this very quote. */
export class ConsentRequired extends LonghaulError {
  readonly quoteId: string;

  constructor(question: string, quoteId: string) {
    super(question);
    this.quoteId = quoteId;
  }
}

export interface Proposal {
  /** What is to be bought, in a few words. */
  summary: string;
  cost: Cost | undefined;
  maxCostUsd: number | undefined;
  warning?: string;
  /** Ties a consent to the request that it was given for. */
  identity: unknown;
}

/** Returns the error that blocks a purchase (cost limit or consent), if any. Caps are checked elsewhere. */
export function objectionTo(proposal: Proposal, { deps, caller }: DeskContext): LonghaulError | undefined {
  const { summary, cost, maxCostUsd, warning, identity } = proposal;
  const estimate = cost?.usd ?? 0;
  const ceiling = ceilingName(caller);
  const priced = `${summary} is estimated at ${formatUsd(estimate)}`;
  if (maxCostUsd !== undefined && toMicros(estimate) > toMicros(maxCostUsd)) {
    return new LonghaulError(
      `${priced}, above the limit of ${formatUsd(maxCostUsd)} that came with the call`,
      {
        remedy: `Choose cheaper settings, or ask the user and raise ${ceiling}`,
      },
    );
  }

  const { confirmUsd } = deps.settings;
  const costly = cost?.basis !== "limit" && estimate > confirmUsd;
  if (caller.canAsk && (costly || warning)) {
    const quoteId = fingerprint([identity, estimate]);
    const question = [warning, costly ? `${priced}.` : "", "Go ahead?"].filter(Boolean).join(" ");
    return caller.consentedTo === quoteId ? undefined : new ConsentRequired(question, quoteId);
  }
  if (!costly || maxCostUsd !== undefined) return undefined;
  return new LonghaulError(`${priced}, and anything above ${formatUsd(confirmUsd)} needs consent`, {
    remedy: `Ask the user, then call again with ${ceiling} of at least ${Math.ceil(toMicros(estimate) / 1e4) / 100}`,
  });
}

function ceilingName(caller: Pick<Caller, "ceilingName">): string {
  return caller.ceilingName ?? "maxCostUsd";
}

export function capRefusal(
  verdict: Extract<Verdict, { capUsd: number }>,
  { summary, cost }: Pick<Proposal, "summary" | "cost">,
  caller: Pick<Caller, "ceilingName"> = {},
): LonghaulError {
  const cap = `the cap of ${formatUsd(verdict.capUsd)} in 24 hours`;
  if (verdict.outcome === "unbounded") {
    return new LonghaulError(`${summary} has an unknown price, so it cannot be held to ${cap}`, {
      remedy: `Call again with ${ceilingName(caller)}, which is what will be reserved`,
    });
  }
  const amounts = `${formatUsd(cost?.usd ?? 0)}, and ${formatUsd(verdict.spentUsd)} is already spent or reserved`;
  const raising =
    verdict.scope === "ownerUsd"
      ? "This is the caller's own cap, which only the server's operator can raise (LONGHAUL_OWNER_DAILY_BUDGET_USD)"
      : "Only the user can raise the budget (LONGHAUL_DAILY_BUDGET_USD or `mcp-jobs budget`)";
  return new LonghaulError(`${summary} would pass ${cap}: it needs ${amounts}`, {
    remedy: `Wait, or choose something cheaper. ${raising}`,
  });
}
