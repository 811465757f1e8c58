import {
  type Allowance,
  type Cost,
  type Destination,
  type Job,
  type QuotedItem,
  type Round,
  type StoredClaim,
  slug,
  type Terms,
  totalCost,
} from "@longhaul/contracts";
import { sumBy } from "es-toolkit";
import type { Dependencies } from "../dependencies.ts";
import { nameOf } from "../files/names.ts";
import type { FileStore } from "../files/store.ts";
import { newJob } from "../job/new-job.ts";
import { patched } from "../job/outcomes.ts";
import type { DeskContext } from "./caller.ts";
import type { QuotedOrder } from "./order.ts";

const LABEL_CHARACTERS = 200;

/** The jobs that an order would add to the ledger. `earlier` are the members of the group that it retries. */
export function draftJobs(
  order: QuotedOrder,
  { folder, earlier }: { folder: string; earlier: readonly Job[] },
  context: DeskContext,
): { job: Job; members?: Job[] } {
  const { deps, caller } = context;
  const { items, maxCostUsd, retryOf } = order;
  const placed = (job: Job): Job => ({
    ...job,
    notices: noticesOf(order, deps),
    destinations: [destinationOf(job, order, folder, deps.store)],
  });
  if (!order.group && !retryOf) {
    const [job, ...others] = draftPurchases(items, caller, maxCostUsd, deps);
    if (!job || others.length > 0) throw new Error("An order is one item, or a group");
    return { job: placed(job) };
  }
  const group = retryOf ?? placed(draftGroup(order, context));
  const members = draftMembers(items, { group, earlier, maxCostUsd }, deps);
  const allowance = allowanceFor({ earlier, cost: totalCost(members), maxCostUsd }, deps);
  return { job: patched(group, { allowance }), members };
}

function draftGroup({ group, items, unread }: QuotedOrder, { caller }: DeskContext): Job {
  const [first] = items;
  const { route, model } = unread ?? { route: first?.route, model: first?.quote.model };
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
    extended: unread !== undefined || items.some(({ holders }) => holders) || undefined,
    variant: group?.variant,
    ownFolder: group?.ownFolder,
    units: sumBy(items, ({ quote }) => quote.units ?? 1),
    cost: { basis: "unknown" },
    facts: group?.facts ?? {},
  });
}

export function draftMembers(
  items: readonly QuotedItem[],
  { group, earlier, maxCostUsd }: { group: Job; earlier: readonly Job[]; maxCostUsd: number | undefined },
  deps: Dependencies,
): Job[] {
  const firstPosition = earlier.reduce((next, { position }) => Math.max(next, position + 1), 0);
  const purchases = draftPurchases(items, group, maxCostUsd, deps);
  const firstBought = items.findIndex(({ holders }) => !holders);
  const idOf = (holder: string | number): string =>
    typeof holder === "string" ? holder : (purchases[holder]?.id ?? "");
  return purchases.map((purchase, index) => {
    const { position = firstPosition + index, holders } = items[index] ?? {};
    const member = patched(purchase, {
      groupId: group.id,
      position,
      ...(holders
        ? { state: "running", reuse: { workflow: group.finisher ?? "", holders: holders.map(idOf) } }
        : { held: index > firstBought || undefined }),
    });
    return {
      ...member,
      destinations: group.destinations.map((each) => memberDestination(member, group, each)),
    };
  });
}

function draftPurchases(
  items: readonly QuotedItem[],
  { owner, server }: Pick<Job, "owner" | "server">,
  maxCostUsd: number | undefined,
  { providers }: Dependencies,
): Job[] {
  const costs = costsOf(items, maxCostUsd);
  return items.map(({ quote, route, label, facts = {}, rows, position = 0 }, index) =>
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
      cost: costs[index] ?? { basis: "unknown" },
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

/** A group's allowance: what its `earlier` members cost, plus what the approved call may spend. */
export function allowanceFor(
  {
    earlier,
    cost,
    maxCostUsd,
  }: { earlier: readonly Job[]; cost: Cost | undefined; maxCostUsd: number | undefined },
  { settings }: Dependencies,
): Allowance {
  const usd = (totalCost(earlier)?.usd ?? 0) + (maxCostUsd ?? Math.max(settings.confirmUsd, cost?.usd ?? 0));
  return { usd, isCeiling: maxCostUsd !== undefined, caps: settings.caps, grantedAt: Date.now() };
}

export function destinationOf(job: Job, { fileName }: Terms, folder: string, store: FileStore): Destination {
  return { folder: job.ownFolder ? store.join(folder, nameOf(job)) : folder, name: fileName };
}

export function memberDestination(member: Job, group: Job, { folder }: Destination): Destination {
  const named = member.rows?.find(({ role }) => !role)?.fileName;
  if (named || !group.ownFolder) return { folder, name: named };
  const number = String(member.position + 1).padStart(String(group.units).length, "0");
  return { folder, name: `${number}-${slug(member.label)}` };
}

/** What is left of the caller's ceiling is reserved for the unpriced items, in equal shares. */
function costsOf(items: readonly QuotedItem[], maxCostUsd: number | undefined): Cost[] {
  const bought = items.filter(({ holders }) => !holders);
  const unpriced = bought.filter(({ quote }) => quote.usd === undefined && !quote.paidBy).length;
  const priced = sumBy(bought, ({ quote }) => quote.usd ?? 0);
  return items.map(({ quote: { usd, sats, paidBy }, holders }) => {
    if (holders) return { usd: 0, basis: "reported" };
    if (paidBy) return { sats, basis: "invoice" };
    if (usd !== undefined) return { usd, basis: "estimate" };
    if (maxCostUsd === undefined) return { basis: "unknown" };
    return { usd: Math.floor((Math.max(0, maxCostUsd - priced) * 1e6) / unpriced) / 1e6, basis: "limit" };
  });
}

/** One line, without control characters, which cause trouble in databases and terminals. */
export function shortLabel(text: string): string {
  const line = text.slice(0, 2 * LABEL_CHARACTERS).replace(/[\s\p{Cc}\p{Cs}]+/gu, " ");
  return [...line.trim()].slice(0, LABEL_CHARACTERS).join("");
}
