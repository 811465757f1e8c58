import { DownloadError } from "@longhaul/contracts";
import { describe, expect, test } from "vitest";
import { openStudio } from "./support/studio.ts";

const NEEDS_KEY = { waiting: { cause: "key" }, lacks: { reason: "key", variables: ["STUDIO_KEY"] } };
const settings = { waits: { backoffMs: 2 } };

test("a job that is queued under a key since replaced rests, and names the key", async () => {
  const { engine, order, start, sent } = await openStudio();
  await engine.drain();
  const submission = await order(["a kite"]);
  const other = start({ STUDIO_KEY: "another-key" });
  await other.run(["a canoe"]);
  expect(await other.desk.get(submission.job.id)).toMatchObject(NEEDS_KEY);
  expect(sent).toEqual(["a canoe"]);
});

describe.each([
  ["status", "running", { poll: async () => new Map() }],
  ["download", "collecting", { collect: () => Promise.reject(new DownloadError("404", "gone")) }],
])("a job whose %s another account does not have", (_name, state, otherAccount) => {
  async function rested() {
    const studio = await openStudio({}, { settings });
    const { engine, order, start, provider } = studio;
    const own = { ...provider };
    provider.poll = async (handles) => new Map(handles.map(({ id }) => [id, { state: "running" }]));
    const submission = await order(["a kite"]);
    await studio.desk.awaitReceipt(submission.job);
    await engine.stop();

    Object.assign(provider, own, otherAccount);
    const other = start({ STUDIO_KEY: "another-key" });
    other.engine.start();
    await expect.poll(() => other.desk.get(submission.job.id)).toMatchObject(NEEDS_KEY);
    Object.assign(provider, own);
    return { ...studio, submission, other };
  }

  test("rests under that key, and is finished under any key that has it", async () => {
    const { submission, other, start } = await rested();
    await other.run(["a canoe"]);
    expect((await other.desk.get(submission.job.id)).job.state).toBe(state);

    const rotated = start({ STUDIO_KEY: "a-new-key-of-the-first-account" });
    rotated.engine.start();
    expect((await rotated.settled(submission)).job.state).toBe("succeeded");
  });

  test("can be cancelled, and fetched after all by a repeat", async () => {
    const { submission, other, start, sent } = await rested();
    await other.desk.cancel(submission.job);
    expect((await other.desk.get(submission.job.id)).job.state).toBe("cancelled");
    await other.engine.stop();

    expect((await start().run(["a kite"])).job).toMatchObject({ id: submission.job.id, state: "succeeded" });
    expect(sent).toHaveLength(1);
  });
});
