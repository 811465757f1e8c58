type Topics = readonly string[] | undefined;

/** Wakes waiters. */
export class Notifier {
  readonly #listeners = new Set<(topics: Topics) => void>();

  /** Without topics, it concerns everyone. */
  fire(topics?: Topics): void {
    for (const listener of this.#listeners) listener(topics);
  }

  /** Listens from now on, so that a notification between a check and the following wait is not missed. */
  subscribe(wanted?: Topics): Subscription {
    const subscription = new Subscription(() => this.#listeners.delete(listener));
    const own = wanted && new Set(wanted);
    const listener = (topics: Topics): void => {
      if (!own || !topics || topics.some((topic) => own.has(topic))) subscription.notify();
    };
    this.#listeners.add(listener);
    return subscription;
  }
}

class Subscription {
  readonly close: () => void;
  #isNotified = false;
  #wake: (() => void) | undefined;

  constructor(close: () => void) {
    this.close = close;
  }

  notify(): void {
    this.#isNotified = true;
    this.#wake?.();
  }

  /** Resolves once it has been notified since the last wait, the time is up, or the signal aborts. */
  next(timeoutMs: number, signal?: AbortSignal): Promise<void> {
    return new Promise((resolve) => {
      const wake = (): void => {
        clearTimeout(timer);
        [this.#isNotified, this.#wake] = [false, undefined];
        signal?.removeEventListener("abort", wake);
        resolve();
      };
      // Even a notification that has already come goes through a timer, so that a busy loop leaves room for
      // I/O.
      const timer = setTimeout(wake, this.#isNotified || signal?.aborted ? 0 : timeoutMs);
      this.#wake = wake;
      signal?.addEventListener("abort", wake);
    });
  }
}
