import {
  type Allowance,
  type Destination,
  type Job,
  type QuotedItem,
  type Round,
  type StoredClaim,
  slug,
  type Terms,
} from "@longhaul/contracts";
import { minBy, sumBy } from "es-toolkit";
import type { Dependencies } from "../dependencies.ts";
import { nameOf } from "../files/names.ts";
import type { FileStore } from "../files/store.ts";
import { newJob } from "../job/new-job.ts";
import { patched } from "../job/outcomes.ts";
import { allowanceFor } from "./allowance.ts";
import type { DeskContext } from "./caller.ts";
import { isBought, priceItems } from "./costs.ts";
import type { QuotedOrder } from "./order.ts";

const LABEL_CHARACTERS = 200;

/** The jobs that an order would add to the ledger. `earlier` are the members of the group that it retries. */
export function draftJobs(
  order: QuotedOrder,
  { folder, earlier }: { folder: string; earlier: readonly Job[] },
  context: DeskContext,
): { job: Job; members?: Job[] } {
  const { deps, caller } = context;
  const { maxCostUsd, retryOf } = order;
  const placed = (job: Job): Job => ({
    ...job,
    project: order.project && shortLabel(order.project),
    notices: noticesOf(order, deps),
    destinations: [destinationOf(job, order, folder, deps.store)],
  });
  if (!order.group && !retryOf) {
    const [job, ...others] = draftPurchases(order, caller, maxCostUsd, deps);
    if (!job || others.length > 0) throw new Error("An order is one item, or a group");
    return { job: placed(job) };
  }
  const quotedUsd = sumBy(priceItems(order, undefined, deps.providers), (each) => each.quotedUsd ?? 0);
  const firstRound = retryOf ? retryOf.round + 1 : 0;
  const allowance = allowanceFor({ earlier, firstRound, quotedUsd, maxCostUsd }, context);
  const group = retryOf ?? placed(draftGroup(order, context));
  const members = draftMembers(order, { group, earlier, allowance, maxCostUsd }, deps);
  return { job: patched(group, { allowance }), members };
}

function draftGroup({ group, items, unread }: QuotedOrder, { caller }: DeskContext): Job {
  const [first] = items;
  const { route, model } = unread ?? { route: first?.route, model: group?.model ?? first?.quote.model };
  if (!route || model === undefined) throw new Error("A group has items, or is yet to be read");
  return newJob({
    kind: "group",
    owner: caller.owner,
    server: caller.server,
    route,
    model,
    state: unread ? "collecting" : "running",
    label: shortLabel(group?.label ?? ""),
    request: group?.plan ?? null,
    finisher: group?.finisher?.name || undefined,
    extended:
      unread !== undefined || items.some(({ holders, provisional }) => holders || provisional) || undefined,
    variant: group?.variant,
    ownFolder: group?.ownFolder,
    refreshMs: group?.isLive ? 0 : undefined,
    units: sumBy(items, ({ quote }) => quote.units ?? 1),
    cost: { basis: "unknown" },
    facts: group?.facts ?? {},
  });
}

interface MemberTerms {
  group: Job;
  earlier: readonly Job[];
  allowance: Allowance;
  /** What this round's unpriced items may share. */
  maxCostUsd: number | undefined;
}

export function draftMembers(
  round: Round,
  { group, earlier, allowance, maxCostUsd }: MemberTerms,
  deps: Dependencies,
): Job[] {
  const { items, claimsRead } = round;
  const firstPosition = earlier.reduce((next, { position }) => Math.max(next, position + 1), 0);
  const purchases = draftPurchases(round, group, maxCostUsd, deps);
  const firstBought = items.findIndex(isBought);
  const firstWave = minBy(items.filter(isBought), ({ wave = 0 }) => wave)?.wave ?? 0;
  const limits = allowance.isCeiling ? { caps: allowance.caps, ceilingUsd: allowance.usd } : undefined;
  const idOf = (holder: string | number): string =>
    typeof holder === "string" ? holder : (purchases[holder]?.id ?? "");
  return purchases.map((purchase, index) => {
    const {
      position = firstPosition + index,
      holders,
      planned,
      folder,
      provisional,
      withheld,
    } = items[index] ?? {};
    const wave = items[index]?.wave ?? Number(index > firstBought);
    const member = patched(purchase, {
      groupId: group.id,
      project: group.project,
      position,
      folder,
      ...(planned && { planned, limits }),
      ...(holders
        ? { state: "running", reuse: { workflow: group.finisher ?? "", holders: holders.map(idOf) } }
        : { wave, held: wave > firstWave || undefined, limits, provisional, claimsRead: claimsRead?.upTo }),
      ...(withheld && {
        withheld,
        held: undefined,
        state: "failed",
        error: "Not sent: it did not fit the limits.",
      }),
    });
    return {
      ...member,
      destinations: group.destinations.map((each) => memberDestination(member, group, each, deps.store)),
    };
  });
}

function draftPurchases(
  round: Round,
  { owner, server }: Pick<Job, "owner" | "server">,
  maxCostUsd: number | undefined,
  { providers }: Dependencies,
): Job[] {
  const prices = priceItems(round, maxCostUsd, providers);
  return round.items.map(({ quote, route, label, facts = {}, rows, position = 0 }, index) =>
    newJob({
      kind: "purchase",
      owner,
      server,
      route,
      state: quote.paidBy === "invoice" ? "awaiting_payment" : "queued",
      label: shortLabel(label),
      model: quote.model,
      request: quote.request,
      units: quote.units ?? 1,
      ...(prices[index] ?? { cost: { basis: "unknown" } }),
      // If this process lacks the adapter, the one that has it finds out whether there is anything to
      // prepare.
      ready: providers.some(({ name, prepare }) => name === route.provider && !prepare),
      position,
      facts,
      rows,
    }),
  );
}

export function claimsOf(items: readonly QuotedItem[], members: readonly Job[] = []): StoredClaim[] {
  return members.flatMap(({ id }, index) =>
    (items[index]?.claims ?? []).map((claim) => ({ ...claim, jobId: id })),
  );
}

export function noticesOf({ notices = [], items }: Round, { redact }: Dependencies): string[] {
  return [...new Set([...notices, ...items.flatMap(({ quote }) => quote.notices ?? [])])].map(redact);
}

export function destinationOf(job: Job, { fileName }: Terms, folder: string, store: FileStore): Destination {
  return { folder: job.ownFolder ? store.join(folder, nameOf(job)) : folder, name: fileName };
}

export function memberDestination(member: Job, group: Job, of: Destination, store: FileStore): Destination {
  const own = group.ownFolder ? [] : [nameOf(group)];
  const folder = member.folder ? store.join(of.folder, ...own, member.folder) : of.folder;
  const named = member.rows?.find(({ role }) => !role)?.fileName;
  if (named || !group.ownFolder) return { folder, name: named };
  const number = String(member.position + 1).padStart(String(group.units).length, "0");
  return { folder, name: `${number}-${slug(member.label)}` };
}

/** One line, without control characters, which cause trouble in databases and terminals. */
export function shortLabel(text: string): string {
  const line = text.slice(0, 2 * LABEL_CHARACTERS).replace(/[\s\p{Cc}\p{Cs}]+/gu, " ");
  return [...line.trim()].slice(0, LABEL_CHARACTERS).join("");
}
