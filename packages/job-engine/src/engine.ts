import { join } from "node:path";
import type { Caller } from "./desk/caller.ts";
import { Desk } from "./desk/desk.ts";
import { Inputs } from "./files/inputs.ts";
import { localStore } from "./files/local-store.ts";
import type { FileStore } from "./files/store.ts";
import type { Ledger } from "./ledger/ledger.ts";
import type { Database } from "./ledger/sql.ts";
import { sqlLedger } from "./ledger/sql-ledger.ts";
import { SqliteDatabase } from "./ledger/sqlite.ts";
import type { Logger } from "./logger.ts";
import { Accounts, type Environment, redactor, type UpstreamObserver } from "./provider/accounts.ts";
import { Models } from "./provider/catalog.ts";
import type { Finisher } from "./provider/finisher.ts";
import type { Provider } from "./provider/provider.ts";
import { Pulse } from "./pulse.ts";
import { Runner } from "./runner/runner.ts";
import type { EngineSettings, Workshop } from "./workshop.ts";

export interface EngineOptions {
  settings: EngineSettings;
  /** Where the providers' keys and base URLs are read. */
  env: Environment;
  providers: readonly Provider[];
  finishers?: readonly Finisher[];
  log: Logger;
  /** Default: SQLite, in the home folder. */
  database?: Database;
  /** Default: this machine's disk. */
  store?: FileStore;
  observeUpstream?: UpstreamObserver;
}

/** One process's ledger, runner and accounts. Making one touches neither the disk nor the network. */
export class Engine {
  readonly #workshop: Workshop;
  readonly #stepped = new Pulse();
  readonly #runner: Runner;

  constructor(options: EngineOptions) {
    const { settings, env, providers, finishers = [], log } = options;
    const store = options.store ?? localStore(join(settings.home, "work"));
    this.#workshop = {
      settings,
      providers,
      finishers,
      log,
      store,
      ledger: sqlLedger(options.database ?? new SqliteDatabase(join(settings.home, "ledger.db"))),
      inputs: new Inputs(store),
      accounts: new Accounts(env, options.observeUpstream),
      models: new Models(settings.modelsFile),
      redact: redactor(
        providers.map(({ service }) => service),
        env,
      ),
    };
    this.#runner = new Runner(this.#workshop, this.#stepped);
  }

  /** For an operator's commands. Tools go through a desk. */
  get ledger(): Ledger {
    return this.#workshop.ledger;
  }

  /** Starts catching up on whatever the ledger holds. */
  start(): void {
    this.#runner.wake();
  }

  deskFor(caller: Caller): Desk {
    return new Desk({
      workshop: this.#workshop,
      caller,
      stepped: this.#stepped,
      wakeRunner: () => this.start(),
    });
  }

  /** Resolves once paid requests in flight have been recorded: at once, where there are none. */
  async stop(): Promise<void> {
    await this.#runner.stop();
    await Promise.all([this.#workshop.accounts.close(), this.#workshop.ledger.close()]);
  }
}
