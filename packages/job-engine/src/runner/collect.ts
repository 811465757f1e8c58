import { copyFile } from "node:fs/promises";
import type { Delivery, JobUpdate, Output } from "@longhaul/contracts";
import { DownloadError, explain, ProviderError, ResultError } from "@longhaul/contracts";
import type { Saver } from "../files/saver.ts";
import type { FileStore } from "../files/store.ts";
import type { JobEvent } from "../job/events.ts";
import { TRIES_FOR_A_RESULT } from "../job/outcomes.ts";
import { longestBackoffMs } from "../waits.ts";
import { keepJournal } from "./by-row/keep-journal.ts";
import { openSaver } from "./open-saver.ts";
import { askStatuses } from "./poll.ts";
import { discardReply } from "./spool.ts";
import { type ProviderStep, soonMs } from "./step.ts";
import { causeOf, missUnderAnotherKey, setback } from "./trouble.ts";

/** A new file can take a while to reach a CDN, so one 404 does not mean that it is gone. */
const MISSES_BEFORE_EXPIRY = 6;
const TRIES_TO_FETCH_AGAIN = 3;

/** Saves a finished job's files or, for a repeat, puts them where they are now wanted. */
export async function collect(step: ProviderStep): Promise<JobEvent> {
  const { job, signal, pollMs, provider, deps } = step;
  const done = { type: "collected", copies: job.copiesAsked } as const;
  if (job.byRow) return job.state === "succeeded" ? done : keepJournal(step);
  try {
    const saver = await openSaver(step, step.call);
    if (job.state === "succeeded" && (await saver.copyPresent())) return done;
    return { ...(await fetchResult(saver, step)), ...done };
  } catch (error) {
    signal.throwIfAborted();
    const gone = isGone(error);
    const isStorage = ["storage", "space"].includes(causeOf(error));
    // A further copy is given up if the provider cannot supply it, but a folder that cannot be written is
    // waited out.
    if (job.state === "succeeded" && (gone || (!isStorage && job.setbacks + 1 >= TRIES_TO_FETCH_AGAIN))) {
      return { ...done, notices: [`Its files could not be provided again. ${explain(error)}`] };
    }
    if (error instanceof ResultError && job.state === "collecting") {
      await discardReply(job, deps.store);
      return { type: "ended", state: "failed", reason: explain(error) };
    }
    if (!gone) return tryAgainOrGiveUp(error, step);

    const miss = setback(error, job, Math.min(pollMs, 10 * deps.waits.backoffMs), deps.waits);
    const foreign = job.handle && missUnderAnotherKey(job, provider.service, miss.afterMs, deps);
    if (foreign) return foreign;
    if (job.misses + 1 < MISSES_BEFORE_EXPIRY) return { ...miss, miss: true };
    const reason = `It was generated, but the provider no longer has the result. ${explain(error)}`;
    return { type: "ended", state: "expired", reason };
  }
}

/** A bad link gets some minutes. A host that is down gets as many tries as fit in the days before work lapses. */
function tryAgainOrGiveUp(error: unknown, step: ProviderStep): JobEvent {
  const { job, deps } = step;
  const again = { ...setback(error, job, soonMs(step), deps.waits), miss: isBadLink(error) };
  // Our own storage is waited for without limit, and so is a key that works.
  const isTheirs = ["download", "provider", "network"].includes(causeOf(error));
  const triesInAnOutage = Math.max(TRIES_FOR_A_RESULT, deps.waits.lapseMs / longestBackoffMs(deps.waits));
  const isSpent = job.misses + 1 >= TRIES_FOR_A_RESULT || job.setbacks + 1 >= triesInAnOutage;
  if (!isTheirs || !isSpent || job.state !== "collecting") return again;
  return {
    type: "gaveUp",
    reason: `The provider calls it finished, but its result cannot be fetched. ${again.reason}`,
  };
}

async function fetchResult(saver: Saver, step: ProviderStep): Promise<JobUpdate & { result?: unknown }> {
  const { job, provider, call, deps } = step;
  if (job.deliveries) {
    for (const delivery of job.deliveries) await saver.save(outputOf(delivery, deps.store));
    await discardReply(job, deps.store);
    return {};
  }

  const save = (output: Output): Promise<string> => saver.save(output);
  const collecting = { ...call, save, request: job.request, salvage: job.misses + 1 >= MISSES_BEFORE_EXPIRY };
  try {
    return { ...(await provider.collect?.(job.result, collecting)) };
  } catch (error) {
    if (!(isGone(error) || isBadLink(error)) || !job.handle) throw error;
    // Links expire long before the work does, and asking again gives a fresh one.
    const status = (await askStatuses(provider, [job.handle], call)).get(job.handle.id);
    if (status?.state === "failed" && !isGone(error)) throw new ResultError(status.reason);
    if (status?.state !== "done") throw error;
    return { ...(await provider.collect?.(status.result, collecting)), result: status.result };
  }
}

function outputOf(delivery: Delivery, store: FileStore): Output {
  if ("url" in delivery) return delivery;
  const write = async (path: string): Promise<void> => {
    try {
      await copyFile(await store.localPath(delivery.spooled), path);
    } catch (error) {
      if (await store.stat(delivery.spooled)) throw error;
      throw new DownloadError(
        "The result came in the provider's reply, which cannot be fetched again",
        "gone",
      );
    }
  };
  return { ...delivery, write };
}

function isBadLink(error: unknown): boolean {
  return error instanceof DownloadError && error.isBadLink;
}

function isGone(error: unknown): boolean {
  if (error instanceof DownloadError) return error.reason === "gone";
  return error instanceof ProviderError && error.fault === "not_found";
}
