import { DAY_MS } from "@longhaul/contracts";
import { expect, onTestFinished, test, vi } from "vitest";
import { openStudio } from "./studio.ts";

function daysLater(days) {
  vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + days * DAY_MS });
  onTestFinished(() => void vi.useRealTimers());
}

const exists = (finding) => finding.then(Boolean, () => false);

/** `storeOption` gives an engine's `store` option. */
export function testSweeps(storeOption) {
  test("removes old snapshots and uploads, except what unfinished work needs, and keeps every job", async () => {
    const poll = async (handles) =>
      new Map(
        handles.map(({ id }) => [id, id === "t1" ? { state: "done", result: id } : { state: "running" }]),
      );
    const { start } = await openStudio({ poll }, { store: await storeOption() });
    const { engine, desk, order, run } = start({}, { owner: "ada" });
    const { inputs } = desk.files;
    const [used, needed] = [await inputs.keep("used", ["one"]), await inputs.keep("needed", ["two"])];
    const upload = await desk.files.receive("rows.csv", "a,b");
    const { job } = await run([{ input: used }]);
    await order([{ input: needed }]);
    expect(await engine.sweep()).toEqual({ jobs: 0, workingCopies: 0 });

    daysLater(8);
    await engine.sweep();
    const left = [inputs.localPath(used), inputs.localPath(needed), desk.files.readable(upload, 9)];
    expect(await Promise.all(left.map(exists))).toEqual([false, true, false]);
    expect((await desk.get(job.id)).files).toHaveLength(1);
  });

  test("removes old jobs with a remote owner's results, and never with the local user's", async () => {
    const local = await openStudio(
      {},
      { store: await storeOption(), settings: { retentionMs: 30 * DAY_MS } },
    );
    const ada = local.start({}, { owner: "ada" });
    const [mine, hers] = [await local.run(["a kite"]), await ada.run(["a kite"])];

    daysLater(29);
    expect(await local.engine.sweep()).toMatchObject({ jobs: 0 });
    daysLater(2);
    expect(await local.engine.sweep()).toMatchObject({ jobs: 2 });
    expect(await exists(ada.desk.get(hers.job.id))).toBe(false);
    expect(await exists(ada.desk.files.readable(hers.files[0].path, 99))).toBe(false);
    expect(await exists(local.desk.files.readable(mine.files[0].path, 99))).toBe(true);
  });
}
