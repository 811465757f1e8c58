import { setTimeout as sleep } from "node:timers/promises";
import { explain } from "../errors.ts";
import type { JobEvent } from "../job/events.ts";
import type { Job } from "../job/job.ts";
import { spooledReply } from "./spool.ts";
import { type ProviderStep, purchaseOf } from "./step.ts";

/** Lists lag. The first few looks hold up a wait; the later ones go on behind it. */
const PAUSES_MS = [500, 1_500, 5_000, 15_000, 60_000, 300_000, 1_800_000];
const LOOKS_BEFORE_SETTLING = 3;
/** A lost request cannot be told by time from one sent this long before it, nor, as clocks jump, from a later one. */
const RIVAL_WINDOW_MS = 5 * 60_000;
const RECEIPT_WAIT_MS = 1_000;

/** Looks in the work folder, and then in the provider's list, for a purchase whose receipt was lost. */
export async function find(step: ProviderStep): Promise<JobEvent> {
  const { job, provider, workshop, signal } = step;
  const delivered = await spooledReply(job, workshop.store);
  if (delivered) return delivered;
  if (!provider.find) return { type: "searched", searching: false, afterMs: undefined };
  try {
    const found = await search(step);
    if (found) return found;
  } catch (error) {
    signal.throwIfAborted();
    workshop.log.debug("The provider's list could not be searched", { job: job.id, reason: explain(error) });
  }
  return {
    type: "searched",
    searching: job.misses + 1 < LOOKS_BEFORE_SETTLING,
    afterMs: PAUSES_MS[job.misses],
  };
}

async function search({
  job,
  provider,
  call,
  claim,
  workshop,
  signal,
}: ProviderStep): Promise<JobEvent | undefined> {
  const { ledger } = workshop;
  const sentAt = job.sentAt ?? job.createdAt;
  const matches = await provider.find?.({ ...purchaseOf(job), sentAt }, call);
  if (!matches?.handles.length) return undefined;

  // A match may belong to a request whose receipt is still on its way, so those get time to arrive.
  const others = async (): Promise<Job[]> =>
    (await ledger.unanswered(claim.lane, sentAt - RIVAL_WINDOW_MS)).filter(
      ({ id, model }) => id !== job.id && model === job.model,
    );
  const sending = new Set((await others()).filter(({ state }) => state === "submitting").map(({ id }) => id));
  if (sending.size > 0) await sleep(RECEIPT_WAIT_MS, undefined, { signal });
  const rivals = (await others()).filter((other) =>
    other.state === "submitting"
      ? sending.has(other.id) && (!matches.certain || other.label === job.label)
      : !matches.certain && (other.sentAt ?? 0) > sentAt - RIVAL_WINDOW_MS,
  );

  const taken = new Set(
    await ledger.takenIds(
      claim.lane,
      matches.handles.map(({ id }) => id),
    ),
  );
  const [handle, ...alternatives] = matches.handles.filter(({ id }) => !taken.has(id));
  if (!handle || rivals.length > 0 || (!matches.certain && alternatives.length > 0)) return undefined;
  const how = matches.certain ? "" : ", by its time and settings";
  return {
    type: "found",
    handle,
    notices: [`Its receipt was lost, and it was found in the provider's list${how}.`],
  };
}
