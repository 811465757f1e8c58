import type { Facts, Tally } from "./job.ts";

/** What a provider or a workflow may report while a job is under way. */
export interface JobUpdate {
  /** The provider's own figure, which replaces the estimate. */
  usd?: number;
  tally?: Tally;
  /** When the provider says that it took the work on. */
  startedAt?: number;
  facts?: Facts;
  /** Things that the user should be told, each a sentence. */
  notices?: string[];
}

export interface Ending extends JobUpdate {
  state: "failed" | "cancelled" | "expired";
  reason: string;
  /** Set only where the provider says so. Otherwise accepted work counts as billed. */
  billed?: boolean;
}

export interface Progress extends JobUpdate {
  progress?: number;
  attention?: string;
}
