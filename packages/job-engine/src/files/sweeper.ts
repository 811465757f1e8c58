import { basename } from "node:path";
import { DAY_MS, explain } from "@longhaul/contracts";
import type { Dependencies } from "../dependencies.ts";
import { HOUSEKEEPING, LOCAL_OWNER } from "../ledger/ledger.ts";
import { removeKept } from "./kept.ts";
import { sweepLeftovers } from "./leftovers.ts";
import { Space } from "./space.ts";

/** Working copies are kept this long after a job ends, which leaves time to retry what failed. */
const WORKING_COPIES_MS = 7 * DAY_MS;
const SWEEP_EVERY_MS = 60 * 60_000;
const LOOK_EVERY_MS = 60_000;
const SWEPT_AT = { ...HOUSEKEEPING, key: "sweptAt" };

export interface Swept {
  jobs: number;
  workingCopies: number;
}

/** Removes expired jobs and old working copies. The first process to find a sweep due runs it. */
export class Sweeper {
  readonly #deps: Dependencies;
  readonly #hasLedger: () => boolean;
  #timer: NodeJS.Timeout | undefined;
  #sweeping: Promise<void> | undefined;
  #stopped = false;

  /** `hasLedger` keeps an idle server from creating one. */
  constructor(deps: Dependencies, hasLedger: () => boolean) {
    this.#deps = deps;
    this.#hasLedger = hasLedger;
  }

  start(): void {
    this.#timer ??= setInterval(() => {
      if (this.#hasLedger() && !this.#stopped) this.#sweeping ??= this.#sweepIfDue();
    }, LOOK_EVERY_MS).unref();
  }

  async stop(): Promise<void> {
    this.#stopped = true;
    clearInterval(this.#timer);
    await this.#sweeping;
  }

  async sweep(): Promise<Swept> {
    await sweepLeftovers(this.#deps);
    return { jobs: await this.#expireJobs(), workingCopies: await this.#removeWorkingCopies() };
  }

  async #sweepIfDue(): Promise<void> {
    const { ledger, log } = this.#deps;
    const now = Date.now();
    const isDue = (sweptAt: unknown): boolean => Math.abs(now - Number(sweptAt ?? 0)) >= SWEEP_EVERY_MS;
    try {
      if (!isDue(await ledger.readRecord(SWEPT_AT))) return;
      if (!isDue(await ledger.changeRecord(SWEPT_AT, (sweptAt) => (isDue(sweptAt) ? now : sweptAt)))) return;
      log.debug("Swept", { ...(await this.sweep()) });
    } catch (error) {
      log.warn("Old jobs and working copies could not be removed", { reason: explain(error) });
    } finally {
      this.#sweeping = undefined;
    }
  }

  /**
   * Deletes ledger rows before files, so that only one process removes a file, and never after another job
   * has taken its name.
   */
  async #expireJobs(): Promise<number> {
    const { ledger, store, settings } = this.#deps;
    let count = 0;
    while (settings.retentionMs !== undefined && !this.#stopped) {
      const jobs = await ledger.expire(settings.retentionMs);
      if (jobs.length === 0) break;
      count += jobs.length;
      await removeKept(store, jobs);
      for (const { owner, files } of jobs.filter((job) => job.owner !== LOCAL_OWNER)) {
        const space = new Space(owner, store, settings);
        for (const { path } of files) if (space.holds(path)) await store.remove(path);
      }
    }
    return count;
  }

  async #removeWorkingCopies(): Promise<number> {
    const { ledger, store } = this.#deps;
    const oldest = Date.now() - WORKING_COPIES_MS;
    let inUse: Set<string> | undefined;
    let count = 0;
    for await (const { path, modifiedAt } of store.list(store.workFolder)) {
      if (this.#stopped) break;
      if (modifiedAt > oldest) continue;
      inUse ??= await ledger.namesInUse(WORKING_COPIES_MS);
      // A snapshot is named by its hash, and a reply by its job and a number.
      if (inUse.has(basename(path).replace(/-\d+$/, ""))) continue;
      // Check again, since a new job with the same input may have rewritten it.
      if (((await store.stat(path))?.modifiedAt ?? Infinity) > oldest) continue;
      await store.remove(path);
      count += 1;
    }
    return count;
  }
}
