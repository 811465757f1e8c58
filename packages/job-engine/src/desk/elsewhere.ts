import type { Handle, Job, Provider, Status } from "@longhaul/contracts";
import { explain } from "@longhaul/contracts";
import { chunk } from "es-toolkit";
import pLimit from "p-limit";
import { callTo, limitsOf, withoutKeys } from "../dependencies.ts";
import { newJob } from "../job/new-job.ts";
import { transition } from "../job/transition.ts";
import { askStatuses, eventOf } from "../runner/poll.ts";
import type { DeskContext } from "./caller.ts";
import { fingerprint } from "./order.ts";

const LOOKUPS_AT_ONCE = 16;
const LOOKUP_BUDGET_MS = 25_000;

export interface RemoteLookup {
  /** Jobs that are in no ledger, by the provider's id. */
  seen: Map<string, Job>;
  /** By id, why the provider could not be asked about it. */
  unchecked: Map<string, string>;
}

/** Asks each configured provider in turn about ids that the ledger does not have. */
export async function lookElsewhere(
  ids: readonly string[],
  providers: readonly Provider[],
  hint: string | undefined,
  context: DeskContext,
): Promise<RemoteLookup> {
  const { deps, caller } = context;
  const signal = AbortSignal.any([caller.signal, AbortSignal.timeout(LOOKUP_BUDGET_MS)]);
  const limit = pLimit(LOOKUPS_AT_ONCE);
  const lookup: RemoteLookup = { seen: new Map(), unchecked: new Map() };

  for (const provider of providers.filter(({ service }) => deps.accounts.usable(service))) {
    const call = callTo(provider.service, deps, signal);
    const ask = async (batch: Handle[]): Promise<void> => {
      try {
        signal.throwIfAborted();
        const statuses = await askStatuses(provider, batch, call);
        for (const handle of batch) {
          const status = statuses.get(handle.id);
          if (status) lookup.seen.set(handle.id, jobMadeElsewhere(provider, handle, status, context));
        }
      } catch (error) {
        const reason = signal.aborted
          ? "There was no time to ask the provider."
          : deps.redact(explain(error));
        for (const { id } of batch) lookup.unchecked.set(id, reason);
      }
    };
    const handles = ids.flatMap((id) => (lookup.seen.has(id) ? [] : (provider.recognise?.(id, hint) ?? [])));
    await Promise.all(chunk(handles, provider.limits.pollBatch ?? 1).map((batch) => limit(ask, batch)));
  }
  return lookup;
}

function jobMadeElsewhere(
  provider: Provider,
  handle: Handle,
  status: Status,
  { deps, caller }: DeskContext,
): Job {
  const running = newJob({
    kind: "purchase",
    state: "running",
    owner: caller.owner,
    server: caller.server,
    label: handle.id,
    model: "",
    route: deps.accounts.routeTo(provider),
    cost: { basis: "unknown" },
    handle,
  });
  const event = eventOf(status, limitsOf(provider, deps).pollMs);
  return { ...transition(running, withoutKeys(event, deps), Date.now()), billed: false };
}

/**
 * Takes work made elsewhere into the ledger, so that it is followed and saved. It was not bought here, so it
 * is not spending.
 */
export async function adopt(job: Job, folder: string, { deps, wakeRunner }: DeskContext): Promise<Job> {
  const identity = {
    fingerprint: fingerprint([job.route.provider, job.route.baseUrl, job.handle?.id]),
    take: 1,
  };
  const verdict = await deps.ledger.admit({
    job: { ...job, destinations: [{ folder }] },
    identity,
    caps: {},
  });
  wakeRunner();
  return "job" in verdict ? verdict.job : job;
}
