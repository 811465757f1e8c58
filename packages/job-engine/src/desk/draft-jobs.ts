import type { Cost, Destination, Job } from "@longhaul/contracts";
import { slug } from "@longhaul/contracts";
import { sumBy } from "es-toolkit";
import { nameOf } from "../files/names.ts";
import type { FileStore } from "../files/store.ts";
import { newJob } from "../job/new-job.ts";
import { patched } from "../job/outcomes.ts";
import type { DeskContext } from "./caller.ts";
import type { Order, QuotedItem, Terms } from "./order.ts";

const LABEL_CHARACTERS = 200;

/** The rows that an order would add to the ledger. */
export function draftJobs(
  order: Order,
  items: readonly QuotedItem[],
  placement: { folder: string; firstPosition: number },
  { deps, caller }: DeskContext,
): { job: Job; members?: Job[] } {
  const { provider, group, retryOf } = order;
  const common = { owner: caller.owner, server: caller.server, route: deps.accounts.routeTo(provider) };
  const costs = costsOf(items, order.maxCostUsd);
  const purchases = items.map(({ quote, label, facts = {}, position }, index) =>
    newJob({
      ...common,
      kind: "purchase",
      state: quote.paidBy === "invoice" ? "awaiting_payment" : "queued",
      label: shortLabel(label),
      model: quote.model,
      request: quote.request,
      units: quote.units ?? 1,
      cost: costs[index] ?? { basis: "unknown" },
      ready: !provider.prepare,
      position: position ?? placement.firstPosition + index,
      facts,
    }),
  );
  const notices = [
    ...new Set([...(order.notices ?? []), ...items.flatMap(({ quote }) => quote.notices ?? [])]),
  ].map(deps.redact);
  const [first] = purchases;
  if (!first || (!group && !retryOf && purchases.length > 1))
    throw new Error("An order is one item, or a group");
  if (!group && !retryOf)
    return {
      job: {
        ...first,
        notices,
        destinations: [destinationOf(first, order, placement.folder, deps.store)],
      },
    };

  const unplaced = newJob({
    ...common,
    kind: "group",
    state: "running",
    label: shortLabel(group?.label ?? ""),
    model: first.model,
    request: group?.plan ?? null,
    finisher: group?.finisher?.name,
    ownFolder: group?.ownFolder,
    units: sumBy(purchases, ({ units }) => units),
    cost: { basis: "unknown" },
    facts: group?.facts ?? {},
    notices,
  });
  const job = retryOf ?? {
    ...unplaced,
    destinations: [destinationOf(unplaced, order, placement.folder, deps.store)],
  };
  const members = purchases.map((purchase, index) =>
    patched(purchase, {
      groupId: job.id,
      held: index > 0 || undefined,
      destinations: job.destinations.map((destination) => memberDestination(purchase, job, destination)),
    }),
  );
  return { job, members };
}

export function destinationOf(job: Job, { fileName }: Terms, folder: string, store: FileStore): Destination {
  return { folder: job.ownFolder ? store.join(folder, nameOf(job)) : folder, name: fileName };
}

export function memberDestination(member: Job, group: Job, { folder }: Destination): Destination {
  if (!group.ownFolder) return { folder };
  const number = String(member.position + 1).padStart(String(group.units).length, "0");
  return { folder, name: `${number}-${slug(member.label)}` };
}

/** What is left of the caller's ceiling is reserved for the unpriced items, in equal shares. */
function costsOf(items: readonly QuotedItem[], maxCostUsd: number | undefined): Cost[] {
  const unpriced = items.filter(({ quote }) => quote.usd === undefined && !quote.paidBy).length;
  const priced = sumBy(items, ({ quote }) => quote.usd ?? 0);
  return items.map(({ quote: { usd, sats, paidBy } }) => {
    if (paidBy) return { sats, basis: "invoice" };
    if (usd !== undefined) return { usd, basis: "estimate" };
    if (maxCostUsd === undefined) return { basis: "unknown" };
    return { usd: Math.floor((Math.max(0, maxCostUsd - priced) * 1e6) / unpriced) / 1e6, basis: "limit" };
  });
}

/** One line, without control characters, which databases and terminals each trip on. */
export function shortLabel(text: string): string {
  const line = text.slice(0, 2 * LABEL_CHARACTERS).replace(/[\s\p{Cc}\p{Cs}]+/gu, " ");
  return [...line.trim()].slice(0, LABEL_CHARACTERS).join("");
}
