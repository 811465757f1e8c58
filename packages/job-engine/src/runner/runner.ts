import { setMaxListeners } from "node:events";
import { explain } from "../errors.ts";
import { finisherLane, providerLane } from "../job/standing.ts";
import type { Claim, Lane, Pool } from "../ledger/ledger.ts";
import { Pulse } from "../pulse.ts";
import { limitsOf, type Workshop } from "../workshop.ts";
import { perform } from "./perform.ts";

/** With `IDLE_MS`, this bounds how long a crashed process's jobs wait for another. */
const LEASE_MS = 10_000;
const RENEW_MS = 2_500;
/** Other processes cannot wake this one, so it looks this often even when nothing is due. */
const IDLE_MS = 2_000;
/** A rate limit opens with time alone, which no due time announces. */
const BLOCKED_MS = 250;

const CAPACITY: Record<Pool, number> = { send: 16, check: 16, transfer: 4 };

/** One per process: claims due jobs, advances each one step, and records the step. */
export class Runner {
  readonly #workshop: Workshop;
  readonly #stepped: Pulse;
  readonly #wake = new Pulse();
  readonly #stopping = new AbortController();
  readonly #active = new Set<Claim>();
  #loop: Promise<void> | undefined;
  #renewedAt = 0;
  #lastComplaint = "";

  /** `stepped` fires after each step that is recorded. */
  constructor(workshop: Workshop, stepped: Pulse) {
    this.#workshop = workshop;
    this.#stepped = stepped;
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
    const lanes = this.#lanes();
    while (!this.#stopping.signal.aborted || this.#active.size > 0) {
      const seen = this.#wake.count;
      const restMs = await this.#tick(lanes).catch((error: unknown) => this.#complain(error));
      await this.#wake.after(seen, Math.min(restMs ?? IDLE_MS, IDLE_MS));
    }
  }

  /** Renewal comes first, so that a process that was suspended does not mistake its own jobs for abandoned ones. */
  async #tick(lanes: readonly Lane[]): Promise<number | undefined> {
    const { ledger } = this.#workshop;
    if (this.#active.size === 0) this.#renewedAt = Date.now();
    if (Math.abs(Date.now() - this.#renewedAt) >= RENEW_MS) {
      await ledger.renew([...this.#active], LEASE_MS);
      this.#renewedAt = Date.now();
    }
    if (this.#stopping.signal.aborted) return undefined;

    const capacity = { ...CAPACITY };
    for (const { pool } of this.#active) capacity[pool] -= 1;
    const { claims, nextDueInMs, blocked } = await ledger.claim({ lanes, capacity, leaseMs: LEASE_MS });
    for (const claim of claims) void this.#perform(claim);
    this.#lastComplaint = "";
    return blocked ? Math.min(BLOCKED_MS, nextDueInMs ?? BLOCKED_MS) : nextDueInMs;
  }

  async #perform(claim: Claim): Promise<void> {
    this.#active.add(claim);
    // If the step cannot be recorded, its lease runs out and it is taken again.
    await perform(claim, this.#workshop, this.#stopping.signal).catch((error: unknown) =>
      this.#complain(error),
    );
    this.#active.delete(claim);
    this.#stepped.fire();
    this.#wake.fire();
  }

  #lanes(): Lane[] {
    const { providers, finishers, accounts } = this.#workshop;
    const groupLanes = [undefined, ...finishers.map(({ name }) => name)].map((name) => ({
      name: finisherLane(name),
      limits: { pollMs: IDLE_MS },
    }));
    const providerLanes = providers.flatMap((provider) => {
      const account = accounts.usable(provider.service);
      if (!account) return [];
      const limits = limitsOf(provider, this.#workshop);
      return { name: providerLane(provider.name, account.baseUrl), keyId: account.keyId, limits };
    });
    return [...providerLanes, ...groupLanes];
  }

  #complain(error: unknown): undefined {
    const complaint = explain(error);
    if (complaint !== this.#lastComplaint) this.#workshop.log.error(complaint);
    this.#lastComplaint = complaint;
    return undefined;
  }
}
