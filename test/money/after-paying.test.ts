import { join } from "node:path";
import { answerFor } from "@longhaul/fakes/gemini";
import { Desk } from "@longhaul/job-engine";
import { expect, onTestFinished, test, vi } from "vitest";
import { loadDriver } from "../../packages/job-engine/src/ledger/sqlite-driver.ts";
import { sheets, videos } from "../rows/support.ts";

test("a chat reply is returned at once though the ledger is locked, and is recorded when the lock goes", async () => {
  const { sandbox, fake, server } = await sheets();
  const slow = fake.inject("submit", { kind: "hold" });
  const reply = server.ok("chat", { message: "Hello", conversationId: "talk" });
  await expect.poll(() => slow.hits).toBe(1);
  const other = (await loadDriver()).open(join(sandbox.home, "ledger.db"));
  onTestFinished(() => other.close());
  other.exec("PRAGMA busy_timeout = 5000; BEGIN IMMEDIATE");
  slow.clear();

  const { response, cost, notices } = await reply;
  expect(response).toBe(answerFor("Hello"));
  expect(notices).toEqual([expect.stringContaining("The ledger is busy")]);
  other.exec("COMMIT");
  const jobs = await sandbox.start("mcp-jobs");
  await expect.poll(async () => (await jobs.ok("get_spending")).usd).toBeCloseTo(cost.usd, 6);
});

test("a failure after an order was admitted names its job, and does not say that nothing was billed", async () => {
  const { server } = await videos();
  const broken = vi.spyOn(Desk.prototype, "awaitReceipt").mockRejectedValue(new Error("Out of memory"));
  onTestFinished(() => broken.mockRestore());
  expect(await server.fails("hailuo_generate_video", { prompt: "a kite" })).toMatch(
    /Out of memory.*It may have been billed\. Job: /,
  );
});
