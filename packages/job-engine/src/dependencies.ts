import type {
  Call,
  HttpClient,
  Inputs,
  Limits,
  Models,
  Provider,
  Service,
  Workflow,
} from "@longhaul/contracts";
import type { Links } from "./files/links.ts";
import type { FileStore } from "./files/store.ts";
import type { JobEvent } from "./job/events.ts";
import type { Ledger } from "./ledger/ledger.ts";
import type { Logger } from "./logger.ts";
import type { Accounts } from "./provider/accounts.ts";
import type { KnownAddresses } from "./provider/addresses.ts";
import type { EngineSettings } from "./settings.ts";
import type { Waits } from "./waits.ts";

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
  workflows: readonly Workflow[];
  log: Logger;
  redact(text: string): string;
  /** Why work stops when this process's host closes. Undefined if it does not, or there is no host. */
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

/** Redacts API keys. After admission, all provider text about a job passes through here to the ledger. */
export function withoutKeys(event: JobEvent, { redact }: Dependencies): JobEvent {
  const cleaned = { ...event };
  if ("reason" in cleaned) cleaned.reason = redact(cleaned.reason);
  if ("attention" in cleaned) cleaned.attention &&= redact(cleaned.attention);
  if ("facts" in cleaned) cleaned.facts &&= JSON.parse(redact(JSON.stringify(cleaned.facts)));
  if ("notices" in cleaned) cleaned.notices = cleaned.notices?.map(redact);
  return cleaned;
}
