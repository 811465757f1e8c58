import type { Job } from "@longhaul/contracts";
import { type Order, tagIn } from "./orders.ts";
import type { Purchase } from "./purchase.ts";

/** What was ordered, bought, recorded and saved, at one moment. */
export interface Aftermath {
  orders: readonly Order[];
  purchases: Purchase[];
  jobs: Job[];
  /** The hash of every file among the results, by path. */
  files: Map<string, string>;
}

/** Of several, as in an economy batch, the first. */
export function tagOf({ label, request }: Job): string | undefined {
  return tagIn(`${label} ${JSON.stringify(request)}`);
}

export function describe(job: Job): string {
  const why = job.error ?? job.setback;
  return `${job.id} (${tagOf(job)}, ${job.route.provider} ${job.kind}, ${job.state}${why ? `: ${why}` : ""})`;
}

export function purchasesByTag({ purchases }: Aftermath): Map<string | undefined, Purchase[]> {
  return groupBy(purchases, ({ prompt }) => tagIn(prompt));
}

export function groupBy<Item, Key>(items: readonly Item[], keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) groups.set(keyOf(item), [...(groups.get(keyOf(item)) ?? []), item]);
  return groups;
}
