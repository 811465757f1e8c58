import { readFile } from "node:fs/promises";
import { DownloadError, ProviderError, TransportError } from "@longhaul/contracts";
import { expect, test } from "vitest";
import { openStudio } from "./support/studio.ts";

const refusal =
  (fault, message = "no") =>
  (_purchase, call) => {
    throw new ProviderError(call, fault, message);
  };
const statuses = (status) => async (handles) => new Map(handles.map(({ id }) => [id, status(id)]));

test("takes a job from the queue to a file", async () => {
  const { run, sandbox } = await openStudio();
  const { job, files, cost } = await run(["A red kite!"]);

  expect(job.state).toBe("succeeded");
  expect(files[0].path).toMatch(/a-red-kite-\w{6}\.txt$/);
  expect(await readFile(files[0].path, "utf8")).toBe("made t1");
  expect(await sandbox.files()).toHaveLength(1);
  expect(cost).toEqual({ usd: 1, basis: "estimate" });
});

test("saves a result that comes with the reply, and keeps no second copy", async () => {
  const outputs = [{ role: "image", extension: "png", content: "pixels" }];
  const { run, sandbox } = await openStudio({ submit: () => ({ state: "delivered", outputs, usd: 0.25 }) });
  const { files, cost } = await run(["a kite"]);

  expect(await readFile(files[0].path, "utf8")).toBe("pixels");
  expect(cost).toEqual({ usd: 0.25, basis: "reported" });
  expect(await sandbox.files(`${sandbox.home}/work`)).toEqual([]);
});

test.each([
  ["a clear no", refusal("rejected"), { state: "failed", billed: false }],
  ["a server error", refusal("unavailable"), { state: "unknown", billed: true }],
  ["a fault in the adapter", () => null.id, { state: "unknown", billed: true }],
  [
    "a reply with nothing in it",
    () => ({ state: "failed", reason: "blocked" }),
    { state: "failed", billed: true },
  ],
])("sends once on %s", async (_name, submit, expected) => {
  const { run, sent } = await openStudio({ submit });
  expect((await run(["a kite"])).job).toMatchObject(expected);
  expect(sent).toHaveLength(1);
});

test("gives up on an address that has never answered, since it is usually mistyped", async () => {
  const submit = () => Promise.reject(new TransportError("refused", { sent: false, kind: "network" }));
  const { run, sent } = await openStudio({ submit });
  expect((await run(["a kite"])).job).toMatchObject({ state: "failed", billed: false });
  expect(sent).toHaveLength(3);
});

test("keeps a key that the provider quotes back out of the ledger", async () => {
  const { run } = await openStudio({ submit: refusal("credentials", "secret-key is wrong") });
  expect((await run(["a kite"])).job.error).toContain("[key] is wrong");
});

test("keeps a key out of the notices of an order, and out of facts", async () => {
  const words = "secret-key is wrong";
  const { run } = await openStudio({
    submit: () => ({ state: "accepted", handle: { id: "t1" }, facts: { said: [words] } }),
  });
  expect((await run(["a kite"], { notices: [words] })).job).toMatchObject({
    notices: ["[key] is wrong"],
    facts: { said: ["[key] is wrong"] },
  });
});

test.each([
  [{ handles: [{ id: "lost" }], certain: false }, "succeeded"],
  [{ handles: [{ id: "one" }, { id: "other" }], certain: false }, "unknown"],
])("adopts a lost receipt only where the match is unambiguous: %j", async (matches, state) => {
  const { run, sent } = await openStudio({ submit: refusal("unavailable"), find: async () => matches });
  expect((await run(["a kite"])).job.state).toBe(state);
  expect(sent).toHaveLength(1);
});

test("never adopts work that already belongs to another job", async () => {
  const { run } = await openStudio({
    submit: (purchase, call) =>
      purchase.request === "lost" ? refusal("unavailable")(purchase, call) : undefined,
    find: async () => ({ handles: [{ id: "t1" }], certain: true }),
  });
  await run(["kept"]);
  expect((await run(["lost"])).job.state).toBe("unknown");
});

test("waits for a payment, and counts it in sats once it is made", async () => {
  let paid = false;
  const payment = { invoice: "lnbc", sats: 250, expiresAt: 0 };
  const { order, settled, desk, sent } = await openStudio({
    quote: (request) => ({ request, model: "clip-1", paidBy: "invoice" }),
    prepare: async () =>
      paid ? { state: "ready", prepared: "p1" } : { state: "unpaid", prepared: "p1", payment },
  });
  const submission = await order(["a kite"]);
  await desk.awaitReceipt(submission.job);
  expect((await desk.get(submission.job.id)).job).toMatchObject({ state: "awaiting_payment", payment });
  expect(sent).toEqual([]);

  paid = true;
  expect((await settled(submission)).job.state).toBe("succeeded");
  expect((await desk.spending()).rows).toMatchObject([{ usd: 0, sats: 250, unpriced: 0 }]);
});

test("collects a job that succeeds although it was cancelled", async () => {
  let state = "running";
  const { order, settled, desk } = await openStudio({
    poll: statuses((result) => ({ state, result })),
    cancel: async () => {
      state = "done";
    },
  });
  const submission = await order(["a kite"]);
  await desk.awaitReceipt(submission.job);
  await desk.cancel(submission.job);
  expect((await settled(submission)).files).toHaveLength(1);
});

test("expires a job whose result is gone for good, and buys nothing in its place", async () => {
  const { run, sent } = await openStudio({ collect: () => Promise.reject(new DownloadError("404", "gone")) });
  expect((await run(["a kite"])).job.state).toBe("expired");
  expect((await run(["a kite"])).job.state).toBe("expired");
  expect(sent).toHaveLength(1);
});

test("lets a paid request finish when it is stopped", async () => {
  let answer = () => {};
  const { order, engine, start, sent } = await openStudio({
    submit: () =>
      new Promise((resolve) => {
        answer = resolve;
      }),
  });
  const submission = await order(["a kite"]);
  await expect.poll(() => sent).toHaveLength(1);
  const stopping = engine.stop();
  answer();
  await stopping;
  expect((await start().desk.get(submission.job.id)).job).toMatchObject({
    state: "running",
    handle: { id: "t1" },
  });
});
