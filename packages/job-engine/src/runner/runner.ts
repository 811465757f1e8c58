import { setMaxListeners } from "node:events";
import { explain, noteWorkload } from "@longhaul/contracts";
import type { Dependencies } from "../dependencies.ts";
import type { Claim, Lane, Pool } from "../ledger/ledger.ts";
import { Notifier } from "../notifier.ts";
import { idleMs } from "../waits.ts";
import { lanesOf } from "./lanes.ts";
import { perform } from "./perform.ts";

const RENEWALS_PER_LEASE = 4;
/** How often to check while a limit blocks work, since no due time marks when a rate limit frees up. */
const BLOCKED_MS = 250;

const CAPACITY: Record<Pool, number> = { send: 16, check: 16, download: 4, copy: 4, transfer: 4 };

export interface RunnerOptions {
  /** Called after each step that is recorded, with the ids of its jobs and of their groups. */
  onStep(ids: string[]): void;
  /** False for a runner that follows, stops and saves work, and buys nothing. */
  sends?: boolean;
}

/** One per process: claims due jobs, advances each one step, and records the step. */
export class Runner {
  readonly #deps: Dependencies;
  readonly #options: RunnerOptions;
  readonly #wake = new Notifier();
  readonly #stopping = new AbortController();
  readonly #active = new Set<Claim>();
  #loop: Promise<void> | undefined;
  #renewedAt = 0;
  #lastComplaint = "";
  /** By `performance.now()`: when a step last ended in anything but a setback. */
  progressedAt = 0;

  constructor(deps: Dependencies, options: RunnerOptions) {
    this.#deps = deps;
    this.#options = options;
    setMaxListeners(0, this.#stopping.signal);
  }

  /** Starts the runner if need be, and has it look for work now. */
  wake(): void {
    this.#loop ??= this.#run();
    this.#wake.fire();
  }

  /** Stops claiming, lets paid requests finish, and gives every other job back. */
  async stop(): Promise<void> {
    this.#stopping.abort();
    this.#wake.fire();
    await this.#loop;
  }

  async #run(): Promise<void> {
    const lanes = lanesOf(this.#deps);
    // Not every process can wake this one, so it looks this often even when nothing is due.
    const longestRestMs = idleMs(this.#deps.waits);
    const wakes = this.#wake.subscribe();
    while (!this.#stopping.signal.aborted || this.#active.size > 0) {
      const restMs = await this.#tick(lanes).catch((error: unknown) => this.#complain(error));
      await wakes.next(Math.min(restMs ?? Infinity, longestRestMs));
    }
  }

  /**
   * Renewal comes first, so that a process that was suspended does not mistake its own jobs for abandoned
   * ones.
   */
  async #tick(lanes: readonly Lane[]): Promise<number | undefined> {
    const { ledger } = this.#deps;
    const { leaseMs } = this.#deps.waits;
    if (this.#active.size === 0) this.#renewedAt = Date.now();
    if (Math.abs(Date.now() - this.#renewedAt) >= leaseMs / RENEWALS_PER_LEASE) {
      await ledger.renew([...this.#active], leaseMs);
      this.#renewedAt = Date.now();
    }
    if (this.#stopping.signal.aborted) return undefined;

    const capacity = { ...CAPACITY, ...(this.#options.sends === false && { send: 0 }) };
    for (const { pool } of this.#active) capacity[pool] -= 1;
    const { claims, nextDueInMs, blocked } = await ledger.claim({
      lanes,
      capacity,
      leaseMs,
      marksSends: true,
    });
    for (const claim of claims) void this.#perform(claim);
    this.#lastComplaint = "";
    return blocked ? Math.min(BLOCKED_MS, nextDueInMs ?? BLOCKED_MS) : nextDueInMs;
  }

  async #perform(claim: Claim): Promise<void> {
    noteWorkload("jobs");
    this.#active.add(claim);
    // If the step cannot be recorded, its lease runs out and it is taken again.
    const jobs = await perform(claim, this.#deps, this.#stopping.signal).catch((error: unknown) =>
      this.#complain(error),
    );
    this.#active.delete(claim);
    // A step that has kept its lease goes on to save the result.
    const kept = jobs?.find(({ lease }) => lease?.token === claim.lease);
    if (kept) void this.#perform({ ...claim, step: "collect", jobs: [kept] });
    if (jobs?.some(({ setback }) => !setback)) this.progressedAt = performance.now();
    this.#options.onStep(claim.jobs.flatMap(({ id, groupId }) => (groupId ? [id, groupId] : id)));
    this.#wake.fire();
  }

  #complain(error: unknown): undefined {
    const complaint = explain(error);
    if (complaint !== this.#lastComplaint) this.#deps.log.error(complaint);
    this.#lastComplaint = complaint;
    return undefined;
  }
}
