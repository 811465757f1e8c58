import assert from "node:assert/strict";
import { createHash, randomUUID } from "node:crypto";
import { join } from "node:path";
import type { JobResult, JobView } from "@longhaul/formatters";
import { sum } from "@longhaul/job-engine";
import type { TestServer } from "@longhaul/testing";
import { createBucket, createDatabase, MISSING_SERVICES } from "@longhaul/testing/services";
import type { Figure, Measure } from "../figures.ts";
import { percentile, timesDuring } from "../samples.ts";
import { inSandbox, type RemoteFake, remoteFake } from "../stage.ts";
import { cpuMs } from "../usage.ts";
import { saveVideo } from "./video.ts";

const CALLERS = 24;
const WARM_UP_MS = 5_000;
const LOAD_MS = 20_000;
const STATUS_EVERY_MS = 20;
const TOKEN = randomUUID();
const NO_LIMIT = "1000000";

const SETTINGS = {
  LONGHAUL_HTTP_TOKENS: `bench:${TOKEN}`,
  LONGHAUL_REQUESTS_PER_MINUTE: NO_LIMIT,
  LONGHAUL_MAX_PER_MINUTE: NO_LIMIT,
  LONGHAUL_MAX_IN_FLIGHT: NO_LIMIT,
  LOG_LEVEL: "warn",
};

/** Whole jobs, from the call to the file in the bucket, on PostgreSQL and S3, with status calls in between. */
export const replicas: Measure = {
  lacks: MISSING_SERVICES,
  run: async () => [...(await deploy(1)), ...(await deploy(3))],
};

function deploy(count: number): Promise<Figure[]> {
  return inSandbox(SETTINGS, async (sandbox) => {
    const fake = await sandbox.use(remoteFake("minimax"));
    await Promise.all([sandbox.use(createDatabase()), sandbox.use(createBucket())]);
    const servers = await Promise.all(
      Array.from({ length: count }, (_, index) => {
        const own = join(sandbox.root, `replica-${index}`);
        const env = { LONGHAUL_HOME: own, LONGHAUL_OUTPUT_DIR: own };
        return sandbox.start("mcp-hailuo", { transport: "http", token: TOKEN, env });
      }),
    );
    let turn = 0;
    const nextServer = (): TestServer => servers[turn++ % count] ?? assert.fail();
    const serversCpuMs = (): number => sum(servers, ({ child }) => cpuMs(child));

    const early = await buyFor(WARM_UP_MS, nextServer);
    const [startedAt, cpuBefore] = [performance.now(), serversCpuMs()];
    const load = buyFor(LOAD_MS, nextServer);
    const statusMs = await timesDuring(load, STATUS_EVERY_MS, async () => {
      const task_id = early[turn % early.length]?.id;
      assert.equal(
        (await nextServer().ok<JobResult>("hailuo_get_task", { task_id })).job?.state,
        "succeeded",
      );
    });
    const [seconds, cpu] = [(performance.now() - startedAt) / 1_000, serversCpuMs() - cpuBefore];
    const jobs = await load;
    await checkFiles([...early, ...jobs], fake);

    const size = count === 1 ? "1 replica" : `${count} replicas`;
    return [
      { name: `${size}, jobs`, value: jobs.length / seconds, unit: "a second" },
      { name: `${size}, their CPU time for a job`, value: cpu / jobs.length, unit: "ms" },
      { name: `${size}, status, median`, value: percentile(statusMs, 50), unit: "ms" },
      {
        name: `${size}, status, 99th percentile of ${statusMs.length}`,
        value: percentile(statusMs, 99),
        unit: "ms",
      },
    ];
  });
}

/** Each caller buys its next video as soon as its last is saved. */
async function buyFor(ms: number, nextServer: () => TestServer): Promise<JobView[]> {
  const jobs: JobView[] = [];
  const endsAt = performance.now() + ms;
  const callers = Array.from({ length: CALLERS }, async () => {
    while (performance.now() < endsAt) jobs.push(await saveVideo(nextServer(), randomUUID()));
  });
  await Promise.all(callers);
  return jobs;
}

async function checkFiles(jobs: readonly JobView[], fake: RemoteFake): Promise<void> {
  const saved: string[] = [];
  for (const link of jobs.flatMap(({ links = [] }) => links)) {
    const bytes = new Uint8Array(await (await fetch(link)).arrayBuffer());
    saved.push(createHash("sha256").update(bytes).digest("hex"));
  }
  const bought = (await fake.ask("purchases")).flatMap(({ hashes }) => hashes);
  assert.equal(bought.length, jobs.length, "Each job should have been bought once");
  assert.deepEqual(saved.sort(), bought.sort());
}
