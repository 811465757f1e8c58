import type { Provider } from "./providers.ts";

/** Takes providers off the network, one outage at a time. */
export class Network {
  /** Resolves once no outage is on. */
  restored: Promise<void> = Promise.resolve();
  isCut = false;
  /** When each outage began. */
  readonly cuts: number[] = [];
  readonly #now: () => number;

  /** `now` is the servers' clock, which may have been shifted. */
  constructor(now: () => number) {
    this.#now = now;
  }

  cut(fakes: readonly Provider[], during: () => Promise<void>): Promise<void> {
    this.isCut = true;
    this.cuts.push(this.#now());
    for (const fake of fakes) fake.goOffline();
    this.restored = during().finally(async () => {
      await Promise.all(fakes.map((fake) => fake.goOnline()));
      this.isCut = false;
    });
    return this.restored;
  }
}
