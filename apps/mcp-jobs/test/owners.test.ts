import { startReplicate } from "@longhaul/fakes/replicate";
import { testSandbox } from "@longhaul/testing/suite";
import { expect, test } from "vitest";
import { APP } from "./harness.ts";

test("an owner's spending counts against everyone's budget, and a terminal shows its jobs by name", async () => {
  const sandbox = await testSandbox({ LONGHAUL_HTTP_TOKENS: "ada:ada-token,bob:bob-token" });
  await sandbox.use(startReplicate());
  const ada = await sandbox.start(APP, { transport: "http", token: "ada-token" });
  const bob = await sandbox.start(APP, { transport: "http", token: "bob-token" });
  const order = { model: "demo/sketch", input: { prompt: "A kite" }, maxCostUsd: 0.4, waitSeconds: 30 };
  const { job } = await ada.ok("submit_job", order);

  const budget = await sandbox.run(APP, ["budget", "0.5"]);
  expect(budget.stdout).toContain("$0.10 of it is left");
  expect(budget.stderr).toContain("owners have spent or reserved $0.40 more");
  expect(await bob.ok("get_spending")).toMatchObject({ usd: 0, remainingUsd: 0.1 });

  for (const command of [["list"], ["export"], ["cancel", job.id]]) {
    expect((await sandbox.run(APP, [...command, "--owner", "ada"])).stdout).toContain(job.id);
    expect((await sandbox.run(APP, [...command, "--owner", "bob"])).stdout).not.toContain(job.id);
  }
});
