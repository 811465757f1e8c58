import { statSync, truncateSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { explain } from "@longhaul/contracts";
import { throttle } from "es-toolkit";
import type { Dependencies } from "../dependencies.ts";
import type { Database } from "../ledger/sql.ts";
import { lanesOf } from "../runner/lanes.ts";
import { Runner } from "../runner/runner.ts";
import { idleMs } from "../waits.ts";
import { FileSignal } from "./file-signal.ts";
import {
  activeRunner,
  logPath,
  type RunnerEntry,
  type RunnerIdentity,
  removeEntry,
  stopToken,
  touchEntry,
  writeEntry,
} from "./registry.ts";

/** Each signal has every waiting call look at the ledger. */
const PROGRESS_EVERY_MS = 50;
const LONGEST_LOG_BYTES = 5e6;

/** Why a background runner leaves, as its log says it. */
const EXIT_MESSAGES = {
  idle: "Leaving: there is no work left",
  stalled: "Leaving: nothing has moved for too long. The next start of a server tries again",
  stopped: "Leaving: asked to stop",
  superseded: "Leaving: another runner has the same settings",
  gone: "Leaving: the ledger is gone",
} as const;

export type ExitReason = keyof typeof EXIT_MESSAGES;

/** A background runner's process: it registers itself, runs while there is work, and exits. */
export class Daemon {
  readonly #deps: Dependencies;
  readonly #database: Database;
  readonly #home: string;
  readonly #runner: Runner;
  readonly #stopToken: string | undefined;
  #entry: RunnerEntry;
  #wokenAt = performance.now();
  #busyAt = performance.now();

  constructor(deps: Dependencies, database: Database, identity: RunnerIdentity) {
    this.#deps = deps;
    this.#database = database;
    this.#home = deps.settings.home;
    this.#stopToken = stopToken(this.#home);
    const staleMs = deps.waits.leaseMs;
    this.#entry = { ...identity, pid: process.pid, startedAt: Date.now(), staleMs, leaving: false };
    const progress = new FileSignal(this.#home, "progress");
    this.#runner = new Runner(deps, { onStep: throttle(() => progress.send(), PROGRESS_EVERY_MS) });
  }

  /** Resolves once its paid requests have been recorded or, where the ledger is gone, at once. */
  async run(stopped: AbortSignal): Promise<ExitReason> {
    if (!this.#database.exists()) return "gone";
    const { log } = this.#deps;
    const work = new FileSignal(this.#home, "work");
    writeEntry(this.#home, this.#entry);
    log.info("The background runner has started", { pid: process.pid, version: this.#entry.version });

    let exitReason: ExitReason | undefined = this.#isSuperseded() ? "superseded" : undefined;
    if (!exitReason) {
      work.listen(() => {
        this.#wokenAt = performance.now();
        this.#runner.wake();
      });
      this.#runner.wake();
    }
    // The heartbeat has a timer of its own, since a look at the ledger may wait for its lock.
    const heartbeat = setInterval(() => this.#beat(), this.#beatMs);
    while (!exitReason) {
      await sleep(this.#beatMs, undefined, { signal: stopped }).catch(() => undefined);
      exitReason = stopped.aborted ? "stopped" : await this.#reasonToLeave().catch(() => undefined);
    }

    log.info(EXIT_MESSAGES[exitReason], { pid: process.pid });
    work.close();
    await this.#drain();
    clearInterval(heartbeat);
    removeEntry(this.#home, this.#entry);
    return this.#database.isGone?.() ? "gone" : exitReason;
  }

  /** A second by default. */
  get #beatMs(): number {
    return idleMs(this.#deps.waits) / 2;
  }

  async #reasonToLeave(): Promise<ExitReason | undefined> {
    if (this.#database.isGone?.()) return "gone";
    if (stopToken(this.#home) !== this.#stopToken) return "stopped";
    if (this.#isSuperseded()) return "superseded";

    const { lingerMs, lapseMs, leaseMs } = this.#deps.waits;
    const now = performance.now();
    // By then unsent work has lapsed, so whatever is left is stuck for good, as with a revoked key.
    if (now - Math.max(this.#wokenAt, this.#runner.progressedAt) > lapseMs + lingerMs + leaseMs)
      return "stalled";
    if (await this.#hasWork()) this.#busyAt = now;
    if (now - Math.max(this.#busyAt, this.#runner.progressedAt) < lingerMs) return undefined;

    // A server admits a job and then checks for a runner. This announces its exit and then checks for work,
    // so at least one of them sees the other.
    this.#announce(true);
    if (!(await this.#hasWork())) return "idle";
    this.#announce(false);
    return undefined;
  }

  /** Assumes there is work if the ledger cannot be read at the moment. */
  #hasWork(): Promise<boolean> {
    return this.#deps.ledger.hasWork(lanesOf(this.#deps)).catch(() => true);
  }

  #isSuperseded(): boolean {
    const active = activeRunner(this.#home, this.#entry);
    const { pid, startedAt } = this.#entry;
    return active !== undefined && (active.startedAt - startedAt || active.pid - pid) < 0;
  }

  async #drain(): Promise<void> {
    const drained = this.#runner.stop().then(() => true);
    if (!this.#database.isGone?.()) this.#announce(true);
    while (!this.#database.isGone?.()) if (await Promise.race([drained, sleep(this.#beatMs, false)])) return;
  }

  #announce(leaving: boolean): void {
    this.#entry = { ...this.#entry, leaving };
    this.#bestEffort(() => writeEntry(this.#home, this.#entry));
  }

  #beat(): void {
    this.#bestEffort(() => {
      if (this.#database.isGone?.()) return;
      touchEntry(this.#home, this.#entry);
      const log = logPath(this.#home, this.#entry.server);
      if ((statSync(log, { throwIfNoEntry: false })?.size ?? 0) > LONGEST_LOG_BYTES) truncateSync(log);
    });
  }

  /** A full disk must not end a process that is waiting for paid replies. */
  #bestEffort(write: () => void): void {
    try {
      write();
    } catch (error) {
      this.#deps.log.debug("The runner's own files could not be written", { reason: explain(error) });
    }
  }
}
