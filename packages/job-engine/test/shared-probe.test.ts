import { expect, onTestFinished, test, vi } from "vitest";
import { sharedProbe } from "../src/files/shared-probe.ts";

test("a probe that passed serves its folder for a while, and one that failed is made again", async () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const probe = vi.fn(async (_folder) => undefined).mockRejectedValueOnce(new Error("read-only"));
  const shared = sharedProbe(probe, 250);

  await expect(shared("a")).rejects.toThrow("read-only");
  await Promise.all([shared("a"), shared("a"), shared("b")]);
  await shared("a");
  expect(probe.mock.calls.flat()).toEqual(["a", "a", "b"]);

  vi.advanceTimersByTime(250);
  await shared("a");
  expect(probe).toHaveBeenCalledTimes(4);
});
