import { EventEmitter, once } from "node:events";
import { readFile, unlink, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { ProviderError } from "@longhaul/contracts";
import { testSandbox } from "@longhaul/testing/suite";
import { expect, onTestFinished, test, vi } from "vitest";
import { localStore } from "../src/files/local-store.ts";
import { Saver } from "../src/files/saver.ts";
import { purchase } from "./support/jobs.ts";
import { openStudio } from "./support/studio.ts";

vi.mock("node:fs/promises", { spy: true });

const HOUR_MS = 3_600_000;
const lostReceipt = (_purchase, call) => {
  throw new ProviderError(call, "unavailable", "no");
};

/** Sets the clock, which then runs on. */
function setClock(aheadMs) {
  vi.restoreAllMocks();
  const trueNow = Date.now;
  vi.spyOn(Date, "now").mockImplementation(() => trueNow() + aheadMs);
  onTestFinished(() => vi.restoreAllMocks());
}

test("a result that was put aside, by a process that never recorded it, is saved by the next", async () => {
  const outputs = [{ role: "image", extension: "png", content: "pixels" }];
  const { sandbox, engine, order, start, sent } = await openStudio({
    submit: () => ({ state: "delivered", outputs, usd: 0.25 }),
  });
  // The send is marked, and its outcome is lost.
  const { update: mark } = engine.ledger;
  const update = vi.spyOn(engine.ledger, "update").mockImplementationOnce(mark).mockResolvedValue([]);
  const submission = await order(["a kite"]);
  await expect.poll(() => update.mock.calls).toHaveLength(2);
  await engine.stop();

  setClock(60_000);
  const next = start();
  next.engine.start();
  const { files, cost } = await next.settled(submission);
  expect(await readFile(files[0].path, "utf8")).toBe("pixels");
  expect(cost).toEqual({ usd: 0.25, basis: "reported" });
  expect(sent).toHaveLength(1);
  expect(await sandbox.files(`${sandbox.home}/work`)).toEqual([]);
});

test("an outcome waits in the work folder for as long as the ledger is slow to take it", async () => {
  const outputs = [{ role: "image", extension: "png", content: "pixels" }];
  const { sandbox, engine, order, settled } = await openStudio({
    submit: () => ({ state: "delivered", outputs, usd: 0.25 }),
  });
  const { update } = engine.ledger;
  const lock = new EventEmitter();
  vi.spyOn(engine.ledger, "update")
    .mockImplementationOnce(update)
    .mockImplementationOnce((changes) => once(lock, "free").then(() => update(changes)));
  const submission = await order(["a kite"]);

  const outcome = join(sandbox.home, "work", "replies", submission.job.id);
  await expect.poll(() => sandbox.files(`${sandbox.home}/work`)).toEqual([outcome, `${outcome}-0`]);
  expect(JSON.parse(await readFile(outcome, "utf8"))).toMatchObject({ type: "delivered", usd: 0.25 });

  lock.emit("free");
  const { files } = await settled(submission);
  expect(await readFile(files[0].path, "utf8")).toBe("pixels");
  expect(await sandbox.files(`${sandbox.home}/work`)).toEqual([]);
});

test("a partial file is cleared away, also when those who first took the job over failed to", async () => {
  const { sandbox, engine, order, start, provider } = await openStudio({
    collect: (_result, { signal }) => new Promise((_, reject) => signal.addEventListener("abort", reject)),
  });
  const submission = await order(["a kite"]);
  const stored = async () => (await engine.ledger.get("", [submission.job.id]))[0];
  await expect.poll(stored).toMatchObject({ state: "collecting", lease: {} });
  const { id, lease } = await stored();
  await writeFile(join(sandbox.output, `.${id}-${lease.token}.part`), "half");
  await engine.stop();

  provider.collect = async (_result, { save }) =>
    void (await save({ role: "text", extension: "txt", content: "whole" }));
  const next = start();
  next.engine.start();
  const { files } = await next.settled(submission);
  expect(await sandbox.files()).toEqual([files[0].path]);
});

test("a file that is in place is not taken for another's when its temporary name cannot be removed", async () => {
  const sandbox = await testSandbox();
  const staged = await sandbox.write("output/.kite.part", "whole");
  vi.mocked(unlink).mockRejectedValueOnce(new Error("EROFS"));
  const publishing = localStore(sandbox.home).publish(staged, join(sandbox.output, "kite.txt"));
  await expect(publishing).rejects.toThrow("EROFS");
});

test.each(["while it is fetched again", "at the last moment"])(
  "a file that the job's earlier holder publishes %s is not saved twice",
  async (when) => {
    const sandbox = await testSandbox();
    const destination = { folder: sandbox.output, name: "kite" };
    const path = join(sandbox.output, "kite.txt");
    const publishLate = (now) => (now === when ? writeFile(path, "whole") : undefined);
    const saver = new Saver({
      job: purchase({
        destinations: [destination],
        files: [{ role: "text", path, bytes: 5, savedAt: 0, destination }],
      }),
      lease: "second",
      store: localStore(sandbox.home),
      recordName: async () => publishLate("at the last moment"),
    });
    const write = (to) => Promise.all([writeFile(to, "whole"), publishLate("while it is fetched again")]);
    expect(await saver.save({ role: "text", extension: "txt", write })).toBe(path);
    expect(await sandbox.files()).toEqual([path]);
  },
);

test("a group's file is still known for its own after replacements that were named and never moved into place", async () => {
  const sandbox = await testSandbox();
  const store = localStore(sandbox.home);
  let job = purchase({ kind: "group", destinations: [{ folder: sandbox.output }] });
  const save = (content, publish = store.publish) => {
    const recordName = async (file) => {
      job = { ...job, files: [file] };
    };
    const saver = new Saver({ job, lease: content, store: { ...store, publish }, recordName });
    return saver.save({ role: "page", name: "index", extension: "html", content });
  };
  const path = await save("first");
  for (const content of ["the second", "and the third"])
    await expect(save(content, () => Promise.reject(new Error("EROFS")))).rejects.toThrow("EROFS");

  expect(await save("and then the last")).toBe(path);
  expect(await sandbox.files()).toEqual([path]);
  expect(await readFile(path, "utf8")).toBe("and then the last");
});

test("a probe removes the one that a killed process left", async () => {
  const sandbox = await testSandbox();
  await sandbox.write("output/.longhaul-probe.part", "probe");
  await localStore(sandbox.home).probe(sandbox.output);
  expect(await sandbox.files()).toEqual([]);
});

test.each([
  ["was abandoned", 0, ({ desk }, job) => desk.cancel(job)],
  ["was sent while the clock was ahead", HOUR_MS, () => setClock(0)],
])(
  "a guess from the provider's list may be the task of a request that %s",
  async (_name, aheadMs, afterwards) => {
    const find = async ({ request }) => ({
      handles: request === "the second" ? [{ id: "task of the first" }] : [],
      certain: false,
    });
    const studio = await openStudio({ submit: lostReceipt, find });
    setClock(aheadMs);
    await afterwards(studio, (await studio.run(["the first"])).job);
    expect((await studio.run(["the second"])).job.state).toBe("unknown");
  },
);

test("work goes on when the clock is set back, also in a process started since", async () => {
  let answer = (call) => {
    throw new ProviderError(call, "rate_limit", "later", { retryAfterMs: 1_000 });
  };
  const { engine, order, desk, start } = await openStudio({
    submit: (_purchase, call) => answer(call),
    limits: { pollMs: 10, perMinute: 1 },
  });
  setClock(5 * HOUR_MS);
  const submission = await order(["a kite"]);
  await expect.poll(async () => (await desk.get(submission.job.id)).job.setbacks).toBe(1);
  await engine.stop();

  setClock(0);
  answer = () => undefined;
  const next = start();
  next.engine.start();
  expect((await next.settled(submission)).job.state).toBe("succeeded");
});
