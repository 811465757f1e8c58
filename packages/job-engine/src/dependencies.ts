import type {
  Call,
  Finisher,
  HttpClient,
  Inputs,
  Limits,
  Models,
  Provider,
  Service,
} from "@longhaul/contracts";
import type { Links } from "./files/links.ts";
import type { PathRules } from "./files/paths.ts";
import type { FileStore } from "./files/store.ts";
import type { JobEvent } from "./job/events.ts";
import type { Caps, Ledger } from "./ledger/ledger.ts";
import type { Logger } from "./logger.ts";
import type { Accounts } from "./provider/accounts.ts";
import type { KnownAddresses } from "./provider/addresses.ts";
import type { Waits } from "./waits.ts";

export interface EngineSettings extends PathRules {
  home: string;
  /** A call estimated above this needs consent. */
  confirmUsd: number;
  caps: Caps;
  /** Overrides every provider's own. */
  limits: Partial<Limits>;
  waits?: Partial<Waits>;
  modelsFile?: string;
  /** How long a link to a result holds. Default: an hour. */
  linkSeconds?: number;
  /** How long a job is kept after its end. Default: for ever. */
  retentionMs?: number;
  /** Of a file that a remote caller uploads or gives by URL. */
  maxInputBytes?: number;
  /** Origins from which remote callers may give inputs although they are private. */
  inputOrigins?: readonly string[];
}

/** What the runner and the desks of one process share. */
export interface Dependencies {
  settings: EngineSettings;
  waits: Waits;
  ledger: Ledger;
  store: FileStore;
  inputs: Inputs;
  links: Links;
  /** Holds no key, and reaches no private address. */
  publicWeb: HttpClient;
  accounts: Accounts;
  addresses: KnownAddresses;
  models: Models;
  providers: readonly Provider[];
  finishers: readonly Finisher[];
  log: Logger;
  redact(text: string): string;
  /** Why work stops when this process's host closes. Nothing where it does not, or there is no host. */
  whyHostIsNeeded(): string | undefined;
}

export function callTo(
  service: Service,
  { accounts, models, inputs }: Dependencies,
  signal: AbortSignal,
): Call {
  const { baseUrl, urls, http } = accounts.open(service);
  return { service, baseUrl, urls, http: http.withSignal(signal), signal, models, inputs };
}

export function limitsOf(provider: Provider, { settings }: Dependencies): Limits {
  return { ...provider.limits, ...settings.limits };
}

/** Once a job is admitted, every word of a provider's about it reaches the ledger through here. */
export function withoutKeys(event: JobEvent, { redact }: Dependencies): JobEvent {
  const cleaned = { ...event };
  if ("reason" in cleaned) cleaned.reason = redact(cleaned.reason);
  if ("attention" in cleaned) cleaned.attention &&= redact(cleaned.attention);
  if ("facts" in cleaned) cleaned.facts &&= JSON.parse(redact(JSON.stringify(cleaned.facts)));
  if ("notices" in cleaned) cleaned.notices = cleaned.notices?.map(redact);
  return cleaned;
}
