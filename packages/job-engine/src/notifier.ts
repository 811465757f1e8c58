/** Wakes waiters. It counts, so that a notification between a check and the following wait is not missed. */
export class Notifier {
  #count = 0;
  readonly #waiters = new Set<() => void>();

  get count(): number {
    return this.#count;
  }

  fire(): void {
    this.#count += 1;
    for (const wake of this.#waiters) wake();
  }

  /** Resolves once it has fired since `count` was read, the time is up, or the signal aborts. */
  after(count: number, timeoutMs: number, signal?: AbortSignal): Promise<void> {
    return new Promise((resolve) => {
      const wake = (): void => {
        clearTimeout(timer);
        this.#waiters.delete(wake);
        signal?.removeEventListener("abort", wake);
        resolve();
      };
      // Even a notification that has already come goes through a timer, so that a busy loop leaves room for
      // I/O.
      const timer = setTimeout(wake, count === this.#count && !signal?.aborted ? timeoutMs : 0);
      this.#waiters.add(wake);
      signal?.addEventListener("abort", wake);
    });
  }
}
