import type { Service } from "@longhaul/contracts";
import { placeholderIn, unquoted } from "../placeholders.ts";
import type { Environment } from "../provider/accounts.ts";

/** The proxy and certificate variables. */
export const NETWORK_VARIABLES: readonly string[] = [
  ...["HTTPS_PROXY", "HTTP_PROXY", "NO_PROXY"].flatMap((name) => [name, name.toLowerCase()]),
  "NODE_EXTRA_CA_CERTS",
];

/** What examples show in a key's place, such as `your-api-key-here`. */
const EXAMPLE_KEY = /^your[-_ ]([a-z\d]+[-_ ]){0,4}(key|token)([-_ ]here)?$/i;

/** Every variable that a service reads. */
export function variablesOf({ key, url, otherUrls = {} }: Service): string[] {
  return [...(key ? [key.variable] : []), url.variable, ...Object.keys(otherUrls)];
}

/**
 * Unsets each key or address that is only a placeholder, which would otherwise make its provider the chosen one, and
 * takes the quotes off the others. `unfilled` names those that were unset.
 */
export function readEnvironment(
  given: Environment,
  services: readonly Service[],
): { env: Environment; unfilled: string[] } {
  const changes: Record<string, string | undefined> = {};
  for (const name of [...services.flatMap(variablesOf), ...NETWORK_VARIABLES]) {
    const written = given[name] ?? "";
    const value = unquoted(written).trim();
    if (placeholderIn(value) || EXAMPLE_KEY.test(value)) changes[name] = undefined;
    else if (value !== written) changes[name] = value;
  }
  const changed = Object.keys(changes);
  return {
    // On Windows the names in `process.env` have no case, which a copy would lose.
    env: changed.length > 0 ? { ...given, ...changes } : given,
    unfilled: changed.filter((name) => changes[name] === undefined),
  };
}
