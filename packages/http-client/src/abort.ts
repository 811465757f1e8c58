import { setMaxListeners } from "node:events";
import { Fault } from "./errors.ts";

/**
 * Runs `work` with a controller that follows all of `signals`, and is aborted afterwards so that nothing
 * is left open. On Node 20, `AbortSignal.any` would leave a trace of every call on a long-lived signal.
 */
export async function withAbort<T>(
  signals: readonly (AbortSignal | undefined)[],
  work: (controller: AbortController) => Promise<T>,
): Promise<T> {
  const controller = new AbortController();
  setMaxListeners(0, controller.signal);
  const cancel = (): void => controller.abort(new Fault("cancelled", "the call was cancelled"));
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
 * Runs `work` with a signal that also fires after `ms`. Calling `restart` gives it that long again, and so does a
 * suspension: timers run before sockets are read, so the timeout would drop a reply that arrived meanwhile.
 */
export function withTimeout<T>(
  signal: AbortSignal,
  ms: number,
  work: (signal: AbortSignal, restart: () => void) => Promise<T>,
): Promise<T> {
  return withAbort([signal], (controller) => {
    let startedAt = performance.now();
    const restart = (): void => {
      startedAt = performance.now();
      timer.refresh();
    };
    const timer = setTimeout(() => {
      if (performance.now() - startedAt > ms + SUSPENDED_MS) restart();
      else controller.abort(new Fault("network", `timed out after ${ms / 1000} s`));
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
