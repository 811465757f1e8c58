import assert from "node:assert/strict";
import { randomInt } from "node:crypto";
import { join } from "node:path";
import type { JobView } from "@longhaul/formatters";
import { killRunners, type Sandbox } from "@longhaul/testing";
import { fillLedger } from "../copies.ts";
import type { Measure } from "../figures.ts";
import { interleave, median, medianRatio, timed } from "../samples.ts";
import { inSandbox, remoteFake } from "../stage.ts";
import { saveVideo } from "./video.ts";

const IDS = 50;
const ROUNDS = 300;

/** One call for 50 finished jobs, others each time, in a large ledger and in a small one. */
export const status: Measure = {
  run: () =>
    inSandbox({}, async (sandbox) => {
      const fake = await sandbox.use(remoteFake("minimax"));
      const checks = [await checkAmong(1_000, sandbox), await checkAmong(100_000, sandbox)];
      const requestsBefore = await fake.ask("count", "poll");
      const [small = [], large = []] = await interleave(ROUNDS, checks);
      assert.equal(await fake.ask("count", "poll"), requestsBefore, "Finished jobs were polled");
      return [
        { name: "50 ids among 1,000 jobs", value: median(small), unit: "ms" },
        {
          name: "50 ids among 100,000 jobs",
          value: medianRatio(large, small),
          unit: "×",
          must: 1.5,
          aim: 1.1,
        },
      ];
    }),
};

async function checkAmong(jobs: number, sandbox: Sandbox): Promise<() => Promise<number>> {
  const env = { LONGHAUL_HOME: join(sandbox.root, `ledger-${jobs}`) };
  const first = await sandbox.start("mcp-hailuo", { env });
  const job = await saveVideo(first, "A kite");
  await first.leave();
  await killRunners(env.LONGHAUL_HOME);
  const ids = fillLedger(join(env.LONGHAUL_HOME, "ledger.db"), job.id, jobs);
  assert.equal(ids.length, jobs);

  const server = await sandbox.start("mcp-hailuo", { env });
  return () => {
    const from = randomInt(jobs - IDS);
    const asked = ids.slice(from, from + IDS);
    return timed(async () => {
      const { items } = await server.ok<{ items: JobView[] }>("hailuo_get_tasks_batch", { task_ids: asked });
      const saved = items.filter(({ state, files }) => state === "succeeded" && files.length === 1);
      assert.equal(saved.map(({ id }) => id).join(), asked.join());
    });
  };
}
