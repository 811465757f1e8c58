import { onTestFinished, vi } from "vitest";

/**
 * Until the test ends, `performance.now()` runs `factor` times as fast, and with it the deadlines of the servers in
 * this process. Timers keep their pace.
 */
export function speedUpClock(factor: number): void {
  const realNow = performance.now.bind(performance);
  const start = realNow();
  const spy = vi.spyOn(performance, "now").mockImplementation(() => start + (realNow() - start) * factor);
  onTestFinished(() => spy.mockRestore());
}
