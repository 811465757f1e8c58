import type { LookupFunction } from "node:net";
import type { Finisher, Provider, Workflow } from "@longhaul/contracts";
import { Models, noteWorkload } from "@longhaul/contracts";
import { HttpClient } from "@longhaul/http-client";
import type { ExitReason } from "./background/daemon.ts";
import type { RunnerIdentity } from "./background/registry.ts";
import { type BackgroundOptions, Supervisor } from "./background/supervisor.ts";
import type { Dependencies } from "./dependencies.ts";
import type { Caller } from "./desk/caller.ts";
import { Desk } from "./desk/desk.ts";
import { embeddedDatabase, embeddedStore } from "./embedded.ts";
import { StoredInputs } from "./files/inputs.ts";
import { Links } from "./files/links.ts";
import type { FileStore } from "./files/store.ts";
import { Sweeper, type Swept } from "./files/sweeper.ts";
import { BUDGET_RECORD, type Ledger } from "./ledger/ledger.ts";
import type { Database } from "./ledger/sql.ts";
import { sqlLedger } from "./ledger/sql-ledger.ts";
import type { Logger } from "./logger.ts";
import { Notifier } from "./notifier.ts";
import { Accounts, type Environment, redactor, type UpstreamObserver } from "./provider/accounts.ts";
import { KnownAddresses } from "./provider/addresses.ts";
import { Runner } from "./runner/runner.ts";
import type { EngineSettings } from "./settings.ts";
import { DEFAULT_WAITS } from "./waits.ts";

export interface EngineOptions {
  settings: EngineSettings;
  /** Where the providers' keys and base URLs are read. */
  env: Environment;
  providers: readonly Provider[];
  workflows?: readonly Workflow[];
  finishers?: readonly Finisher[];
  log: Logger;
  /** Default: SQLite, in the home folder. */
  database?: Database;
  /** Default: this machine's disk. */
  store?: FileStore;
  observeUpstream?: UpstreamObserver;
  /** Resolves the names in remote callers' URLs. Default: the system's resolver. */
  lookup?: LookupFunction;
  /** Leaves every step to a background runner, which outlives this process. Default: they run in this one. */
  background?: BackgroundOptions;
  /** Why there is no background runner, for a process that ends with its host. Replies pass it on. */
  whyNoBackground?: string;
  /** False for a process that follows, stops and saves work, and buys nothing. */
  sends?: boolean;
}

/** One process's ledger, runner and accounts. Making one touches neither the disk nor the network. */
export class Engine {
  readonly #deps: Dependencies;
  readonly #stepped = new Notifier();
  readonly #database: Database;
  readonly #runner: Runner | Supervisor;
  readonly #sweeper: Sweeper;
  #draining = false;

  constructor(options: EngineOptions) {
    const { settings, env, providers, workflows = [], finishers = [], log } = options;
    const store = options.store ?? embeddedStore(settings);
    const database = options.database ?? embeddedDatabase(settings);
    const waits = { ...DEFAULT_WAITS, ...settings.waits };
    const ledger = sqlLedger(database, waits);
    this.#database = database;
    this.#deps = {
      settings,
      waits,
      providers,
      workflows: [
        ...workflows,
        ...finishers.map(
          (each): Workflow => ({ name: each.name, advance: (plan, context) => each.finish(plan, context) }),
        ),
      ],
      log,
      store,
      ledger,
      links: new Links(ledger, store, settings),
      publicWeb: new HttpClient({
        allowPrivate: false,
        trustedOrigins: settings.inputOrigins,
        env,
        lookup: options.lookup,
      }),
      inputs: new StoredInputs(store),
      accounts: new Accounts(env, options.observeUpstream),
      addresses: new KnownAddresses(ledger),
      whyHostIsNeeded: () =>
        this.#runner instanceof Supervisor ? this.#runner.failure : options.whyNoBackground,
      models: new Models(settings.modelsFile, providers),
      redact: redactor(
        providers.map(({ service }) => service),
        env,
      ),
    };
    const onStep = (ids?: string[]): void => this.#stepped.fire(ids);
    this.#runner = options.background
      ? new Supervisor(this.#deps, database, options.background, onStep)
      : new Runner(this.#deps, { onStep, sends: options.sends });
    this.#sweeper = new Sweeper(this.#deps, () => database.exists());
  }

  /** For an operator's commands. Tools go through a desk. */
  get ledger(): Ledger {
    return this.#deps.ledger;
  }

  get links(): Links {
    return this.#deps.links;
  }

  get draining(): boolean {
    return this.#draining;
  }

  /** Starts catching up on whatever the ledger holds. */
  start(): void {
    this.#runner.wake();
    this.#sweeper.start();
  }

  /** Runs this process as the background runner that a `background` engine starts. Returns why it exited. */
  async runInBackground(identity: RunnerIdentity, stopped: AbortSignal): Promise<ExitReason> {
    const { Daemon } = await import("./background/daemon.ts");
    this.#sweeper.start();
    return new Daemon(this.#deps, this.#database, identity).run(stopped);
  }

  deskFor(caller: Caller): Desk {
    noteWorkload("jobs");
    const deadline = (): number => (this.#draining ? 0 : caller.deadline);
    return new Desk({
      deps: this.#deps,
      caller: {
        ...caller,
        get deadline(): number {
          return deadline();
        },
      },
      stepped: this.#stepped,
      wakeRunner: () => this.start(),
    });
  }

  /** Throws unless the ledger answers and files can be saved. */
  async probe(): Promise<void> {
    const { ledger, store } = this.#deps;
    await Promise.all([ledger.readRecord(BUDGET_RECORD), store.probe(store.workFolder)]);
  }

  /** Removes old jobs and working copies now. A started engine does so by itself, every hour. */
  sweep(): Promise<Swept> {
    return this.#sweeper.sweep();
  }

  /**
   * Ends every wait and claims nothing more. Resolves once paid requests in flight have been recorded. Desks
   * still work.
   */
  async drain(): Promise<void> {
    this.#draining = true;
    this.#stepped.fire();
    await Promise.all([this.#runner.stop(), this.#sweeper.stop()]);
  }

  /** Resolves once paid requests in flight have been recorded: at once, where there are none. */
  async stop(): Promise<void> {
    const { accounts, publicWeb, ledger } = this.#deps;
    await this.drain();
    await Promise.all([accounts.close(), publicWeb.close(), ledger.close()]);
  }
}
