import type { Inputs } from "./files.ts";
import type { Job } from "./job/job.ts";
import type { JobUpdate } from "./job/updates.ts";
import type { Models } from "./provider/catalog.ts";
import type { Save } from "./provider/provider.ts";
import type { JobReport } from "./reports.ts";

export interface Finishing {
  group: Job;
  /** Every member of every round, in order of round and position. */
  members: JobReport[];
  /** Saving a role again replaces the earlier file, unless the user has changed it. */
  save: Save;
  /** Where a member's saved file can be read on this machine. */
  localPath(path: string): Promise<string>;
  inputs: Inputs;
  models: Models;
  signal: AbortSignal;
}

export interface Finished extends Omit<JobUpdate, "usd"> {
  /** Members' real costs by id, where only their results tell. */
  usdByMember?: Record<string, number>;
}

/**
 * What ends a group, such as merging a sheet. It runs in whichever process is there when the last member
 * settles, and again after a retry or a repeat. Without a tally of its own, the members' outcomes count.
 */
export interface Finisher<Plan = unknown> {
  /** Stored with every group, so it never changes. */
  name: string;
  finish(plan: Plan, finishing: Finishing): Promise<Finished>;
}
