import pLimit from "p-limit";
import { inBatches } from "../batches.ts";
import { explain } from "../errors.ts";
import { type Handle, type Job, newJob } from "../job/job.ts";
import { transition } from "../job/transition.ts";
import type { Provider, Status } from "../provider/provider.ts";
import { askStatuses, eventOf } from "../runner/poll.ts";
import { callTo, limitsOf, withoutKeys } from "../workshop.ts";
import type { DeskContext } from "./caller.ts";
import { fingerprint } from "./order.ts";

const LOOKUPS_AT_ONCE = 16;
const LOOKUP_BUDGET_MS = 25_000;

export interface Sightings {
  /** Jobs that are in no ledger, by the provider's id. */
  seen: Map<string, Job>;
  /** Why a provider could not say whether it knows an id. */
  unchecked: Map<string, string>;
}

/** Asks each configured provider in turn about ids that the ledger does not have. */
export async function lookElsewhere(
  ids: readonly string[],
  providers: readonly Provider[],
  hint: string | undefined,
  context: DeskContext,
): Promise<Sightings> {
  const { workshop, caller } = context;
  const signal = AbortSignal.any([caller.signal, AbortSignal.timeout(LOOKUP_BUDGET_MS)]);
  const limit = pLimit(LOOKUPS_AT_ONCE);
  const sightings: Sightings = { seen: new Map(), unchecked: new Map() };

  for (const provider of providers.filter(({ service }) => workshop.accounts.usable(service))) {
    const call = callTo(provider.service, workshop, signal);
    const ask = async (batch: Handle[]): Promise<void> => {
      try {
        signal.throwIfAborted();
        const statuses = await askStatuses(provider, batch, call);
        for (const handle of batch) {
          const status = statuses.get(handle.id);
          if (status) sightings.seen.set(handle.id, jobMadeElsewhere(provider, handle, status, context));
        }
      } catch (error) {
        const reason = signal.aborted
          ? "There was no time to ask the provider."
          : workshop.redact(explain(error));
        for (const { id } of batch) sightings.unchecked.set(id, reason);
      }
    };
    const handles = ids.flatMap((id) =>
      sightings.seen.has(id) ? [] : (provider.recognise?.(id, hint) ?? []),
    );
    await Promise.all(inBatches(handles, provider.limits.pollBatch ?? 1).map((batch) => limit(ask, batch)));
  }
  return sightings;
}

function jobMadeElsewhere(
  provider: Provider,
  handle: Handle,
  status: Status,
  { workshop, caller }: DeskContext,
): Job {
  const running = newJob({
    kind: "purchase",
    state: "running",
    owner: caller.owner,
    server: caller.server,
    label: handle.id,
    model: "",
    route: workshop.accounts.routeTo(provider),
    cost: { basis: "unknown" },
    handle,
  });
  const event = eventOf(status, limitsOf(provider, workshop).pollMs);
  return { ...transition(running, withoutKeys(event, workshop), Date.now()), billed: false };
}

/** Takes work made elsewhere into the ledger, so that it is followed and saved. It was not bought here, so it is not spending. */
export async function adopt(job: Job, folder: string, { workshop, wakeRunner }: DeskContext): Promise<Job> {
  const identity = {
    fingerprint: fingerprint([job.route.provider, job.route.baseUrl, job.handle?.id]),
    take: 1,
  };
  const verdict = await workshop.ledger.admit({
    job: { ...job, destinations: [{ folder }] },
    identity,
    caps: {},
  });
  wakeRunner();
  return "job" in verdict ? verdict.job : job;
}
