import type { Content } from "./content.ts";
import { type Fault, type FaultHook, Faults, type Injection, type InjectOptions } from "./faults.ts";
import { FileHost } from "./file-host.ts";
import { openOrigin, type Service } from "./origin.ts";
import { type LoggedRequest, RequestLog } from "./request-log.ts";
import type { RouteName } from "./routes.ts";

/** One purchase. */
export interface Charge {
  /** The provider's id for the work. */
  id: string;
  model: string;
  prompt: string;
  /** The files that the purchase yields if it succeeds. */
  results: readonly Content[];
}

/** What a fake is built from. */
export interface Kit {
  /** The API's origin, without a path. */
  url: string;
  files: FileHost;
  charges: Charge[];
}

export interface FakeDefinition<Controls> extends Service {
  /** The variables that point a server at this fake, key included. */
  env: Record<string, string>;
  /** Further API hosts, each on an origin of its own, by the variable that points a server at it. */
  hosts?: Record<string, Service>;
  /** What this fake's handle offers beyond every fake's, such as `tasks`. */
  controls?: Controls;
}

export interface Fake extends Kit {
  env: Record<string, string>;
  /** The latest requests to the API and the file host, oldest first. */
  requests: readonly LoggedRequest[];
  /** How many requests the route, or the whole fake, has ever received. */
  count(route?: RouteName): number;
  inject(route: RouteName, fault: Fault, options?: InjectOptions): Injection;
  /** Lets the hook choose a fault for each request that no injection takes. */
  decideFaults(hook: FaultHook): void;
  /** Ends every injection and the hook, and releases held requests. */
  clearFaults(): void;
  /** Every origin refuses connections from now on. Requests under way are still answered. */
  goOffline(): void;
  /** Listens again on the same ports, with its state as it was. */
  goOnline(): Promise<void>;
  close(): Promise<void>;
}

export async function startFake<Controls extends object = object>(
  define: (kit: Kit) => FakeDefinition<Controls>,
): Promise<Fake & Controls> {
  const log = new RequestLog();
  const faults = new Faults();
  const [api, cdn] = await Promise.all([openOrigin(log, faults), openOrigin(log, faults)]);
  const kit: Kit = { url: api.url, files: new FileHost(cdn), charges: [] };
  const definition = define(kit);
  api.serve(definition);
  const origins = [api, cdn];
  const env = { ...definition.env };
  for (const [variable, service] of Object.entries(definition.hosts ?? {})) {
    const origin = await openOrigin(log, faults);
    origin.serve(service);
    origins.push(origin);
    env[variable] = origin.url;
  }
  const fake: Fake = {
    ...kit,
    env,
    requests: log.requests,
    count: (route) => log.count(route),
    inject: (route, fault, options) => faults.inject(route, fault, options),
    decideFaults: (hook) => faults.decide(hook),
    clearFaults: () => faults.clear(),
    goOffline() {
      for (const origin of origins) origin.goOffline();
    },
    async goOnline() {
      await Promise.all(origins.map((origin) => origin.goOnline()));
    },
    async close() {
      await Promise.all(origins.map((origin) => origin.close()));
    },
  };
  return Object.assign(fake, definition.controls);
}
