import { isIP, type LookupFunction } from "node:net";
import ipaddr from "ipaddr.js";
import { RequestFault } from "./errors.ts";

/** Anything that is not an ordinary address on the public internet. */
export function isPrivateAddress(text: string): boolean {
  if (!ipaddr.isValid(text)) return true;
  const address = ipaddr.process(text);
  if (address instanceof ipaddr.IPv4) return address.range() !== "unicast";
  // An IPv6-only network reaches every IPv4 host through NAT64, so the embedded address decides.
  if (address.match(ipaddr.IPv6.parseCIDR("64:ff9b::/96"))) {
    return isPrivateAddress(address.toByteArray().slice(12).join("."));
  }
  return address.range() !== "unicast" || !address.match(ipaddr.IPv6.parseCIDR("2000::/3"));
}

/** The host as a resolver takes it: an IPv6 literal loses its brackets. */
export function hostOf(url: URL): string {
  return url.hostname.replace(/^\[|\]$/g, "");
}

function addressesIn(found: Parameters<Parameters<LookupFunction>[2]>[1]): string[] {
  return typeof found === "string" ? [found] : found.map(({ address }) => address);
}

/** Guards against SSRF: keeps untrusted URLs from reaching this machine and its private network. */
export class AddressGuard {
  readonly #lookup: LookupFunction;
  readonly #base: URL | undefined;

  /** Private addresses are allowed when `base`, the provider's own URL, is private too. */
  constructor(lookup: LookupFunction, base: URL | undefined) {
    this.#lookup = lookup;
    this.#base = base;
  }

  /** A DNS lookup for sockets. It checks the very addresses that they connect to, which defeats DNS rebinding. */
  readonly lookup: LookupFunction = (hostname, options, callback) => {
    this.#lookup(hostname, options, (error, found, family) => {
      if (error) return callback(error, []);
      this.#check(addressesIn(found)).then(
        () => callback(null, found, family),
        (fault: RequestFault) => callback(fault, []),
      );
    });
  };

  /** Checks what `lookup` never sees: an IP literal, or a name that a proxy will resolve. */
  async checkUrl(url: URL, proxied: boolean): Promise<void> {
    if (proxied || isIP(hostOf(url))) await this.#check(await this.#resolve(url));
  }

  async #check(addresses: readonly string[]): Promise<void> {
    if (!addresses.some(isPrivateAddress)) return;
    const baseAddresses = this.#base ? await this.#resolve(this.#base) : [];
    if (baseAddresses.length > 0 && baseAddresses.every(isPrivateAddress)) return;
    throw new RequestFault("blocked", "it is a private address, and only public ones are allowed here");
  }

  /** Empty when the name does not resolve here, as public names often do not behind a proxy. */
  async #resolve(url: URL): Promise<string[]> {
    const host = hostOf(url);
    if (isIP(host)) return [host];
    return new Promise((resolve) => {
      this.#lookup(host, { all: true }, (error, found) => resolve(error ? [] : addressesIn(found)));
    });
  }
}
