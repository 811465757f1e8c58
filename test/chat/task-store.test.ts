import { testSandbox } from "@longhaul/testing/suite";
import { expect, onTestFinished, test } from "vitest";
import { z } from "zod";
import { defineTool, EFFECTS } from "../../packages/mcp-core/src/index.ts";
import { startRuntime } from "../../packages/mcp-core/src/runtime.ts";
import { LedgerTaskStore } from "../../packages/mcp-core/src/tasks/store.ts";

const echo = defineTool({
  name: "echo",
  title: "Echo",
  description: "Gives back its value, which may not be the number that it promises.",
  input: { value: z.unknown() },
  output: z.object({ value: z.number() }),
  annotations: EFFECTS.readsLocally,
  handler: ({ value }) => ({ text: "Echoed.", data: { value } }),
});

async function openStore() {
  const { env } = await testSandbox();
  const runtime = await startRuntime({ name: "mcp-echo", providers: [], tools: [echo] }, { env });
  onTestFinished(() => runtime.stop());
  const store = new LedgerTaskStore(runtime);
  const defer = async (tool, args, ttlMs = 60_000) =>
    (await store.create({ ttlMs, context: { tool, args, wait: { ids: [], until: "all" } } })).taskId;
  return { runtime, store, defer };
}

test.each([
  ["echo", { value: 1 }, { status: "completed", result: { structuredContent: { value: 1 } } }],
  ["echo", { other: 1 }, { status: "completed", result: { isError: true } }],
  [
    "echo",
    { value: "one" },
    { status: "failed", error: { message: expect.stringContaining("output schema") } },
  ],
  ["gone", {}, { status: "failed", error: { message: expect.stringContaining("no tool gone") } }],
])("ends a task for %s with %j", async (tool, args, ending) => {
  const { store, defer } = await openStore();
  expect(await store.get(await defer(tool, args))).toMatchObject(ending);
});

test("forgets a task whose time is up, and clears it away with the next", async () => {
  const { runtime, store, defer } = await openStore();
  const expired = await defer("echo", { value: 1 }, 1);
  await expect.poll(() => store.get(expired)).toBeUndefined();
  const kept = await defer("echo", { value: 2 });
  expect([...(await runtime.engine.ledger.readRecords("", "mcp-echo task")).keys()]).toEqual([kept]);
});
