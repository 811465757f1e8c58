import ipaddr from "ipaddr.js";
import { hostOf } from "./address.ts";
import { RequestFault } from "./errors.ts";
import type { Environment } from "./types.ts";

/** The proxy that the environment names for `url`, if any. */
export function proxyFor(url: URL, env: Environment): URL | undefined {
  const read = (name: string): string | undefined => (env[name] || env[name.toUpperCase()])?.trim();
  const setting = (url.protocol === "https:" && read("https_proxy")) || read("http_proxy");
  if (!setting) return undefined;
  const exempt = read("no_proxy")
    ?.toLowerCase()
    .match(/[^\s,]+/g);
  if (exempt?.some((entry) => matchesNoProxy(entry, url))) return undefined;
  const proxy = URL.parse(setting.includes("://") ? setting : `http://${setting}`);
  if (!proxy) throw new RequestFault("invalid", "HTTP_PROXY or HTTPS_PROXY is not a valid URL");
  return proxy;
}

/** A NO_PROXY entry is `*`, a CIDR range, or an address or domain with an optional port. */
function matchesNoProxy(entry: string, url: URL): boolean {
  if (entry === "*") return true;
  const host = hostOf(url);
  if (ipaddr.isValidCIDR(entry)) {
    const range = ipaddr.parseCIDR(entry);
    const address = ipaddr.isValid(host) ? ipaddr.parse(host) : undefined;
    return address?.kind() === range[0].kind() && address.match(range);
  }
  const [, name = entry, port] = /^(\[.+\]|[^:]+):(\d+)$/.exec(entry) ?? [];
  if (port && port !== (url.port || (url.protocol === "https:" ? "443" : "80"))) return false;
  return `.${host}`.endsWith(`.${name.replace(/^\*?\.|[[\]]/g, "")}`);
}
