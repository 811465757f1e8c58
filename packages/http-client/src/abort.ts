import { setMaxListeners } from "node:events";
import { RequestFault } from "./errors.ts";

/** Every call ends with this, and a new error for each would cost a stack trace. */
const CANCELLED = new RequestFault("cancelled", "the call was cancelled");

/** A call ends when any of these aborts. */
export type Signals = readonly (AbortSignal | undefined)[];

/**
 * Runs `work` with a controller that aborts when any of `signals` does, and also once `work` ends, so that nothing
 * is left open. `AbortSignal.any` is avoided: on Node 20 it leaks memory for every call on a long-lived signal.
 */
export async function withAbort<T>(
  signals: Signals,
  work: (controller: AbortController) => Promise<T>,
): Promise<T> {
  const controller = new AbortController();
  setMaxListeners(0, controller.signal);
  const cancel = (): void => controller.abort(CANCELLED);
  const followed = signals.filter((signal) => signal !== undefined);
  for (const signal of followed) {
    setMaxListeners(0, signal);
    signal.addEventListener("abort", cancel);
    if (signal.aborted) cancel();
  }
  try {
    return await work(controller);
  } finally {
    for (const signal of followed) signal.removeEventListener("abort", cancel);
    cancel();
  }
}

/** A timer that fires this late was held up by a suspension of the whole process. */
const SUSPENDED_MS = 1_000;

/**
 * Runs `work` with a signal that also aborts after `ms`. Calling `restart` resets that timeout. It is also reset when
 * the process wakes from a suspension: timers run before sockets are read, so it would drop a reply that has arrived.
 */
export function withTimeout<T>(
  signals: Signals,
  ms: number,
  work: (signal: AbortSignal, restart: () => void) => Promise<T>,
): Promise<T> {
  return withAbort(signals, (controller) => {
    let startedAt = performance.now();
    const restart = (): void => {
      startedAt = performance.now();
      timer.refresh();
    };
    const timer = setTimeout(() => {
      if (performance.now() - startedAt > ms + SUSPENDED_MS) restart();
      else controller.abort(new RequestFault("network", `timed out after ${ms / 1000} s`));
    }, ms);
    return work(controller.signal, restart).finally(() => clearTimeout(timer));
  });
}

/** Stops waiting for something that cannot itself be cancelled. */
export function unlessAborted<T>(promise: Promise<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    if (signal.aborted) reject(signal.reason);
    signal.addEventListener("abort", () => reject(signal.reason));
    promise.then(resolve, reject);
  });
}
