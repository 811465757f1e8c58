import { TransportError } from "@longhaul/http-client";
import { explain } from "../errors.ts";
import type { SendOutcome } from "../job/events.ts";
import type { Receipt } from "../provider/provider.ts";
import { boughtNothing, isBusy, ProviderError } from "../provider/replies.ts";
import { spoolReply } from "./spool.ts";
import { haltsGroup, type ProviderStep, purchaseOf, retryDelay, UNREACHABLE_TRIES } from "./step.ts";

const BACKOFF_BASE_MS = 500;

/** Sends the one paid request. It always ends in an outcome, since only this process can know it. */
export async function submit(step: ProviderStep): Promise<SendOutcome> {
  const { job, provider, call } = step;
  try {
    return await acknowledge(await provider.submit(purchaseOf(job), call), step);
  } catch (error) {
    return classify(error, step);
  }
}

async function acknowledge(receipt: Receipt<{ id: string }>, step: ProviderStep): Promise<SendOutcome> {
  const send = step.job.sends;
  if (receipt.state === "accepted") return { ...receipt, type: "accepted", send, afterMs: step.pollMs };
  if (receipt.state === "failed")
    return { ...receipt, type: "refused", send, billed: true, haltsGroup: false };

  const { outputs, ...findings } = receipt;
  return spoolReply(outputs, { ...findings, type: "delivered", send }, step);
}

function classify(error: unknown, { job }: ProviderStep): SendOutcome {
  const outcome = { send: job.sends, reason: explain(error) };
  if (!boughtNothing(error)) return { ...outcome, type: "ambiguous" };

  const answer = error instanceof ProviderError ? error : undefined;
  const unreachable = error instanceof TransportError;
  // An invoice that a person has paid is worth waiting for, however long the provider is away.
  const worthRetrying = unreachable && (job.setbacks + 1 < UNREACHABLE_TRIES || job.cost.basis === "invoice");
  if (isBusy(error) || worthRetrying) {
    const reason = `Create: ${outcome.reason}`;
    return { ...outcome, type: "deferred", reason, afterMs: retryDelay(error, job, BACKOFF_BASE_MS) };
  }
  const halts = unreachable || haltsGroup(error);
  return { ...outcome, type: "refused", billed: false, haltsGroup: halts, facts: answer?.facts };
}
