import { createHash } from "node:crypto";
import type { Facts, Finisher, Job, Provider, Quote } from "@longhaul/contracts";
import { isSnapshot } from "@longhaul/contracts";
import { stringify } from "safe-stable-stringify";

export interface OrderItem<Draft> {
  draft: Draft;
  /** What a person would know it by, such as the prompt. File names are made from it. */
  label: string;
  /** In a retry, the position of the member that it replaces. Default: a new one. */
  position?: number;
  facts?: Facts;
}

export interface GroupOrder<Plan = unknown> {
  label: string;
  finisher?: Finisher<Plan>;
  /** Handed to the finisher. It is part of what makes two requests the same. */
  plan?: Plan;
  /** Gives the group a folder of its own, with its members' files numbered. */
  ownFolder?: boolean;
  facts?: Facts;
}

/** The choices that every tool which starts a job offers. */
export interface Terms {
  take?: number;
  maxCostUsd?: number;
  dryRun?: boolean;
  /** As the user wrote it. Default: the output folder. */
  folder?: string;
  /** For the file of a single job, or those of a group's finisher. */
  fileName?: string;
}

export interface Order<Draft = unknown> extends Terms {
  provider: Provider<Draft>;
  items: readonly OrderItem<Draft>[];
  /** Needed for more than one item. */
  group?: GroupOrder;
  /** Adds the items to this ended group, in place of what failed. */
  retryOf?: Job;
  /** What the tool translated or dropped. */
  notices?: string[];
  /** An effect beyond money, which a person is asked about wherever one can be. */
  warning?: string;
}

export interface QuotedItem extends Omit<OrderItem<unknown>, "draft"> {
  quote: Quote;
}

/** Equal for the same request: whatever the order of keys, and wherever its input files came from. */
export function fingerprint(value: unknown): string {
  const canonical = stringify(value, (_key, field) => (isSnapshot(field) ? `sha256:${field.sha256}` : field));
  return createHash("sha256")
    .update(canonical ?? "")
    .digest("hex");
}
