import type { Receipt } from "@longhaul/contracts";
import { explain } from "@longhaul/contracts";
import type { JobEvent, SendOutcome, Setback } from "../job/events.ts";
import { submitRows } from "./by-row/submit-rows.ts";
import { Send, sendPaid } from "./send.ts";
import { spoolReply } from "./spool.ts";
import type { ProviderStep } from "./step.ts";
import { setback } from "./trouble.ts";

/**
 * Sends the one paid request. Once the job is marked as sent this always returns an outcome, since only this
 * process can know it.
 */
export async function submit(step: ProviderStep): Promise<JobEvent> {
  const { job, provider } = step;
  const pause = await pauseForStorage(step);
  if (pause) return pause;
  if (provider.rows) return submitRows(provider.rows(job.request, step.call), step);

  const send = new Send(step);
  try {
    const receipt = await sendPaid(job.request, () => send.mark(), step);
    return await acknowledge(receipt, await send.mark(), step);
  } catch (error) {
    return send.outcomeOf(error);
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

async function acknowledge(
  receipt: Receipt<{ id: string }>,
  send: number,
  step: ProviderStep,
): Promise<SendOutcome> {
  if (receipt.state === "accepted") return { ...receipt, type: "accepted", send, afterMs: step.pollMs };
  if (receipt.state === "failed")
    return { ...receipt, type: "refused", send, billed: true, haltsGroup: false };

  const { outputs, ...update } = receipt;
  return { ...update, type: "delivered", send, deliveries: await spoolReply(outputs, step) };
}
