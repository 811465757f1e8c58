import type { Receipt } from "@longhaul/contracts";
import { boughtNothing, explain, isBusy, ProviderError, TransportError } from "@longhaul/contracts";
import { callTo } from "../dependencies.ts";
import type { JobEvent, SendOutcome, Setback } from "../job/events.ts";
import { spoolReply } from "./spool.ts";
import { type ProviderStep, purchaseOf } from "./step.ts";
import { adviseOnUnreachable, haltsGroup, retryDelay, setback, whenUnreachable } from "./trouble.ts";

/**
 * Sends the one paid request. Once the job is marked as sent this always returns an outcome, since only this
 * process can know it.
 */
export async function submit(step: ProviderStep): Promise<JobEvent> {
  const { job, provider, deps } = step;
  const pause = await pauseForStorage(step);
  if (pause) return pause;

  let marking: Promise<number> | undefined;
  const mark = (): Promise<number> => {
    marking ??= markAsSent(step);
    return marking;
  };
  // A paid request is never interrupted: its reply is the only proof of what was bought.
  const call = callTo(provider.service, deps, new AbortController().signal);
  const http = call.http.withSendHook(async () => void (await mark()));

  try {
    if (!provider.submitsThroughHttp) await mark();
    const receipt = await provider.submit(purchaseOf(job), { ...call, http });
    return await acknowledge(receipt, await mark(), step);
  } catch (error) {
    if (marking)
      return marking.then(
        (send) => classify(error, send, step),
        (fault) => unmark(fault, step),
      );
    // A fault unrelated to the request, such as an unavailable store, is an ordinary setback.
    if (!boughtNothing(error)) throw error;
    return classify(error, undefined, step);
  }
}

/** Buying goes on only while results can be kept. What a person has already paid for is sent regardless. */
async function pauseForStorage({ job, deps }: ProviderStep): Promise<Setback | undefined> {
  const { store, ledger, waits } = deps;
  const folder = job.destinations.at(-1)?.folder;
  if (job.billed || folder === undefined) return undefined;
  const paused = (error: unknown): Setback => ({
    ...setback(error, job, waits.backoffMs, waits),
    reason: `Nothing is bought while results cannot be saved in ${folder}. ${explain(error)}`,
  });

  // A nearly full disk passes the probe, but may have no room for a video.
  const stuck = await ledger.stuckIn(folder);
  if (stuck) return { ...paused(`There is no room for ${stuck.id}`), cause: "space" };
  return store.probe(folder).then(() => undefined, paused);
}

/** Records durably that the request may have been sent. Returns the number of this send. */
async function markAsSent({ signal, record }: ProviderStep): Promise<number> {
  signal.throwIfAborted();
  const marked = await record({ type: "sending" });
  if (marked.state !== "submitting") throw new Error(`${marked.id} is no longer to be sent`);
  return marked.sends;
}

/** Marking the job failed, so nothing was sent. The mark may still have been committed, so this undoes it. */
function unmark(fault: unknown, { signal, deps }: ProviderStep): JobEvent {
  if (fault === signal.reason) return { type: "released" };
  return { type: "deferred", reason: explain(fault), afterMs: deps.waits.backoffMs };
}

async function acknowledge(
  receipt: Receipt<{ id: string }>,
  send: number,
  step: ProviderStep,
): Promise<SendOutcome> {
  if (receipt.state === "accepted") return { ...receipt, type: "accepted", send, afterMs: step.pollMs };
  if (receipt.state === "failed")
    return { ...receipt, type: "refused", send, billed: true, haltsGroup: false };

  const { outputs, ...update } = receipt;
  return spoolReply(outputs, { ...update, type: "delivered", send }, step);
}

async function classify(error: unknown, send: number | undefined, step: ProviderStep): Promise<SendOutcome> {
  const { job, provider, deps } = step;
  const outcome = { send, reason: explain(error) };
  if (!boughtNothing(error)) return { ...outcome, type: "ambiguous" };

  const afterMs = retryDelay(error, job, deps.waits.backoffMs, deps.waits);
  const deferred = { send, type: "deferred", reason: `Create: ${outcome.reason}`, afterMs } as const;
  if (isBusy(error)) return { ...deferred, cause: "provider" };
  if (error instanceof TransportError) {
    const course = await whenUnreachable(error, job, provider.service, deps);
    if (course !== "give up") return { ...deferred, cause: course === "wait" ? "network" : undefined };
    const reason = `${outcome.reason} ${adviseOnUnreachable(provider.service)}`;
    return { send, type: "refused", reason, billed: false, haltsGroup: true };
  }
  const facts = error instanceof ProviderError ? error.facts : undefined;
  return { ...outcome, type: "refused", billed: false, haltsGroup: haltsGroup(error), facts };
}
