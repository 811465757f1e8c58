import { basename, join } from "node:path";
import { startGemini } from "@longhaul/fakes/gemini";
import { Engine } from "@longhaul/job-engine";
import { testSandbox } from "@longhaul/testing/suite";
import { expect, test } from "vitest";
import { loadDriver } from "../../packages/job-engine/src/ledger/sqlite-driver.ts";
import { clientOf, TOKEN, TOKENS, upload } from "../team/support.ts";
import { prompts, rowsBought, sheets } from "./support.ts";

test.for([
  ["mcp-gemini-batch", "batch_process", (inputFile) => ({ inputFile, waitSeconds: 45 })],
  ["mcp-imagen-batch", "start_image_batch", (input_file) => ({ input_file, wait_seconds: 45 })],
])("an owner on %s reuses their own rows, and never another's", async ([app, tool, argsFor]) => {
  const sandbox = await testSandbox(TOKENS);
  const fake = await sandbox.use(startGemini({ imageScale: 0.02 }));
  const server = await sandbox.start(app, { transport: "http", token: TOKEN.ada });
  const order = async (token, numbers) => {
    const { file } = await (await upload(server, token, "rows.csv", prompts(numbers))).json();
    const { call } = await clientOf(server, token);
    return (await call(tool, argsFor(file))).structuredContent;
  };
  expect((await order(TOKEN.ada, [1, 2])).job.state).toBe("succeeded");
  expect((await order(TOKEN.bob, [1, 2, 3])).rows).toMatchObject({ to_buy: 3, reused: 0 });
  expect(await order(TOKEN.ada, [2, 3])).toMatchObject({
    rows: { to_buy: 1, reused: 1 },
    job: { state: "succeeded" },
  });
  expect(rowsBought(fake)).toBe(6);
});

test("kept answers and claims go with their job when retention ends, and a later order's stay", async () => {
  const { sandbox, fake, server, run } = await sheets();
  const first = await run(prompts([1, 2]));
  const later = await run(prompts([2, 3]));
  await server.leave();
  const kept = async () =>
    (await sandbox.files(join(sandbox.home, "work-kept"))).map((path) => basename(path));
  expect(await kept()).toHaveLength(3);

  const ledger = (await loadDriver()).open(join(sandbox.home, "ledger.db"));
  ledger.prepare("UPDATE jobs SET ended_at = 1 WHERE ? IN (id, group_id)")([first.batchName]);
  const settings = { home: sandbox.home, outputDir: sandbox.output, retentionMs: 86_400_000 };
  const engine = new Engine({ settings, env: {}, providers: [], log: console });
  expect((await engine.sweep()).jobs).toBe(2);
  await engine.stop();
  expect(await kept()).toEqual(later.items.map(({ id }) => `${id}.answers`).sort());
  expect(ledger.prepare("SELECT job_id FROM claims")([])).toEqual([{ job_id: later.items[0].id }]);
  ledger.close();

  const inputFile = await sandbox.write("again.csv", prompts([3, 2, 1]));
  const again = await (await sandbox.start("mcp-gemini-batch")).ok("batch_process", {
    inputFile,
    waitSeconds: 45,
  });
  expect(again).toMatchObject({ rows: { to_buy: 2, reused: 1 }, job: { state: "succeeded" } });
  expect(rowsBought(fake)).toBe(5);
});
