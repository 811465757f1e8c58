import { setTimeout as sleep } from "node:timers/promises";
import { explain } from "@longhaul/contracts";
import type { Dependencies } from "../dependencies.ts";
import type { Database } from "../ledger/sql.ts";
import { lanesOf } from "../runner/lanes.ts";
import { Runner } from "../runner/runner.ts";
import { idleMs, longestBackoffMs } from "../waits.ts";
import { FileSignal } from "./file-signal.ts";
import {
  activeRunner,
  createBackgroundFolder,
  isAlive,
  logPath,
  type RunnerIdentity,
  stopToken,
} from "./registry.ts";
import type { Launch } from "./spawn.ts";

const TRIES_TO_START = 3;
const START_PATIENCE_MS = 15_000;
const LOOK_FOR_START_MS = 20;

export interface BackgroundOptions {
  identity: RunnerIdentity;
  launch: Launch;
}

/**
 * Takes the place of a server's own runner: it sees that a background runner is there whenever there is work,
 * and wakes it. Where none can be started, it runs the work in this process.
 */
export class Supervisor {
  readonly #deps: Dependencies;
  readonly #database: Database;
  readonly #options: BackgroundOptions;
  readonly #onStep: () => void;
  readonly #work: FileSignal;
  readonly #progress: FileSignal;
  #timer: NodeJS.Timeout | undefined;
  #checks: Promise<void> = Promise.resolve();
  #isCheckQueued = false;
  #isWanted = false;
  #isStopping = false;
  #stopTokenWhenWanted: string | undefined;
  #fallback: { runner: Runner; reason: string; retryAt: number } | undefined;

  constructor(deps: Dependencies, database: Database, options: BackgroundOptions, onStep: () => void) {
    this.#deps = deps;
    this.#database = database;
    this.#options = options;
    this.#onStep = onStep;
    this.#work = new FileSignal(deps.settings.home, "work");
    this.#progress = new FileSignal(deps.settings.home, "progress");
  }

  /** Why the work is running in this process, if it is. */
  get failure(): string | undefined {
    return this.#fallback?.reason;
  }

  wake(): void {
    if (this.#isStopping) return;
    this.#isWanted = true;
    this.#work.send();
    this.#fallback?.runner.wake();
    this.#timer ??= setInterval(() => this.#queueCheck(), idleMs(this.#deps.waits)).unref();
    this.#queueCheck();
  }

  /** Still starts a runner for work that has just been admitted, but does not wait for it to come up. */
  async stop(): Promise<void> {
    this.#isStopping = true;
    clearInterval(this.#timer);
    await this.#checks;
    this.#progress.close();
    await this.#fallback?.runner.stop();
  }

  #queueCheck(): void {
    if (this.#isCheckQueued) return;
    this.#isCheckQueued = true;
    this.#checks = this.#checks.then(async () => {
      this.#isCheckQueued = false;
      await this.#check().catch((error: unknown) =>
        this.#deps.log.debug("The background runner could not be checked", { reason: explain(error) }),
      );
    });
  }

  async #check(): Promise<void> {
    const { ledger, settings } = this.#deps;
    if (this.#isWanted) this.#stopTokenWhenWanted = stopToken(settings.home);
    this.#isWanted = false;
    if (this.#database.isGone?.() || !(await ledger.hasWork(lanesOf(this.#deps)))) return;

    if (!activeRunner(settings.home, this.#options.identity)) {
      // After the user has stopped the runners, only a further call starts one.
      if (stopToken(settings.home) !== this.#stopTokenWhenWanted) return;
      if (this.#fallback && performance.now() < this.#fallback.retryAt) return;
      const failure = await this.#start();
      if (failure) return this.#fallBack(failure);
    }
    this.#progress.listen(() => this.#onStep());
    const { runner } = this.#fallback ?? {};
    this.#fallback = undefined;
    await runner?.stop();
  }

  /** Returns the reason if the runner could not be started. */
  async #start(): Promise<string | undefined> {
    const { home } = this.#deps.settings;
    const { identity, launch } = this.#options;
    const log = logPath(home, identity.server);
    const { spawnOrphan } = await import("./spawn.ts");
    let failure: string | undefined;
    for (let tries = 0; tries < TRIES_TO_START; tries += 1) {
      try {
        createBackgroundFolder(home);
        const pid = await spawnOrphan(launch, log);
        const giveUpAt = performance.now() + START_PATIENCE_MS;
        do {
          await sleep(LOOK_FOR_START_MS);
          if (this.#isStopping || activeRunner(home, identity)) return undefined;
          if (performance.now() > giveUpAt) return `it did not come up in time; see ${log}`;
        } while (isAlive(pid));
        failure = `it ended as it started; see ${log}`;
      } catch (error) {
        failure = error instanceof Error ? error.message : String(error);
      }
    }
    return failure;
  }

  #fallBack(failure: string): void {
    const { log, waits } = this.#deps;
    const reason = `The background runner could not be started (${failure})`;
    if (!this.#fallback) log.warn(`${reason}, so this process does the work`);
    const runner = this.#fallback?.runner ?? new Runner(this.#deps, { onStep: this.#onStep });
    this.#fallback = { runner, reason, retryAt: performance.now() + longestBackoffMs(waits) };
    runner.wake();
  }
}
