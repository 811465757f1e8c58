import { type FSWatcher, utimesSync, watch, writeFileSync } from "node:fs";
import { join } from "node:path";
import { backgroundFolder } from "./registry.ts";

/**
 * Wakes other processes by touching a file that they watch. Each of them also looks at the ledger by itself,
 * so a signal that fails, as on a network disk, only costs time.
 */
export class FileSignal {
  readonly #path: string;
  #watcher: FSWatcher | undefined;

  /** Servers send `work` to runners, and runners send `progress` to servers. */
  constructor(home: string, name: "work" | "progress") {
    this.#path = join(backgroundFolder(home), name);
  }

  send(): void {
    try {
      utimesSync(this.#path, new Date(), new Date());
    } catch {
      // The file does not exist until some process listens.
    }
  }

  /** Does nothing if it is already listening. */
  listen(onSignal: () => void): void {
    if (this.#watcher) return;
    try {
      writeFileSync(this.#path, "", { flag: "a" });
      this.#watcher = watch(this.#path, { persistent: false }, onSignal).on("error", () => this.close());
    } catch {
      // The system is out of file watchers. Polling the ledger still works.
    }
  }

  close(): void {
    this.#watcher?.close();
    this.#watcher = undefined;
  }
}
