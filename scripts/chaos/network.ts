import { once } from "node:events";
import { type AddressInfo, connect, createServer } from "node:net";
import type { Provider } from "./providers.ts";

const LOOPBACK = "127.0.0.1";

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
    this.restored = this.#keepOffline(fakes, during);
    return this.restored;
  }

  /**
   * The system would give an idle port to the next process that asks for any, such as a replica. So each is held as the
   * near end of a connection, which refuses callers as an idle port does.
   */
  async #keepOffline(fakes: readonly Provider[], during: () => Promise<void>): Promise<void> {
    const farEnd = createServer().listen(0, LOOPBACK);
    await once(farEnd, "listening");
    const { port } = farEnd.address() as AddressInfo;

    this.isCut = true;
    this.cuts.push(this.#now());
    for (const fake of fakes) fake.goOffline();
    const holders = [...new Set(fakes.flatMap(portsOf))].map((localPort) =>
      connect({ host: LOOPBACK, port, localAddress: LOOPBACK, localPort }),
    );
    await Promise.all(holders.map((holder) => once(holder, "connect")));

    await during();
    for (const holder of holders) holder.destroy();
    farEnd.close();
    await Promise.all(fakes.map((fake) => fake.goOnline()));
    this.isCut = false;
  }
}

function portsOf({ url, files, env }: Provider): number[] {
  return [url, files.url, ...Object.values(env)].flatMap((text) => Number(URL.parse(text)?.port) || []);
}
