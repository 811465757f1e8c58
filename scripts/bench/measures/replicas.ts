import assert from "node:assert/strict";
import { createHash, randomUUID } from "node:crypto";
import { join } from "node:path";
import type { JobResult, JobView } from "@longhaul/formatters";
import type { TestServer } from "@longhaul/testing";
import {
  createBucket,
  createDatabase,
  MISSING_SERVICES,
  type TestDatabase,
} from "@longhaul/testing/services";
import { sumBy } from "es-toolkit";
import { copiesOfJob } from "../copies.ts";
import type { Figure, Measure } from "../figures.ts";
import { percentile, timesDuring } from "../samples.ts";
import { inSandbox, type RemoteFake, remoteFake } from "../stage.ts";
import { cpuMs } from "../usage.ts";
import { saveVideo } from "./video.ts";

const CALLERS = 24;
const CHECKERS = 3;
const WARM_UP_MS = 5_000;
const LOAD_MS = 15_000;
const STATUS_EVERY_MS = 20;
const TOKEN = randomUUID();
const NO_LIMIT = "1000000";

const SETTINGS = {
  LONGHAUL_HTTP_TOKENS: `bench:${TOKEN}`,
  LONGHAUL_REQUESTS_PER_MINUTE: NO_LIMIT,
  LONGHAUL_MAX_PER_MINUTE: NO_LIMIT,
  LONGHAUL_MAX_IN_FLIGHT: NO_LIMIT,
};

interface Deployment {
  name: string;
  count: number;
  /** Sets a daily cap, and fills the day with this many earlier jobs. */
  cappedAfter?: number;
}

/** Whole jobs, from the call to the file in the bucket, on PostgreSQL and S3, with status calls in between. */
export const replicas: Measure = {
  lacks: MISSING_SERVICES,
  async run() {
    const one = await deploy({ name: "1 replica", count: 1 });
    const three = await deploy({ name: "3 replicas", count: 3 });
    const capped = await deploy({ name: "3 under a cap", count: 3, cappedAfter: 100_000 });
    const value = Number(capped[0]?.value) / Number(three[0]?.value);
    const targets = { must: 0.9, aim: 1, isHigherBetter: true };
    return [
      ...one,
      ...three,
      ...capped,
      { name: "Jobs a second, with the cap against none", value, unit: "×", ...targets },
    ];
  },
};

/** Its first figure is the jobs a second. */
function deploy({ name, count, cappedAfter }: Deployment): Promise<Figure[]> {
  return inSandbox(
    { ...SETTINGS, LONGHAUL_DAILY_BUDGET_USD: cappedAfter ? NO_LIMIT : undefined },
    async (sandbox) => {
      const fake = await sandbox.use(remoteFake("minimax"));
      const [database] = await Promise.all([sandbox.use(createDatabase()), sandbox.use(createBucket())]);
      const servers = await Promise.all(
        Array.from({ length: count }, (_, index) => {
          const own = join(sandbox.root, `replica-${index}`);
          const env = { LONGHAUL_HOME: own, LONGHAUL_OUTPUT_DIR: own };
          return sandbox.start("mcp-hailuo", { transport: "http", token: TOKEN, env });
        }),
      );
      let turn = 0;
      const nextServer = (): TestServer => servers[turn++ % count] ?? assert.fail();
      const serversCpuMs = (): number => sumBy(servers, ({ child }) => cpuMs(child));

      const early = await buyFor(WARM_UP_MS, nextServer);
      if (cappedAfter) await fillDay(database, early[0]?.id ?? "", cappedAfter);
      const [startedAt, cpuBefore] = [performance.now(), serversCpuMs()];
      const load = buyFor(LOAD_MS, nextServer);
      const checkOne = async (): Promise<void> => {
        const task_id = early[turn % early.length]?.id;
        const { job } = await nextServer().ok<JobResult>("hailuo_get_task", { task_id });
        assert.equal(job?.state, "succeeded");
      };
      const checkers = Array.from({ length: CHECKERS }, () => timesDuring(load, STATUS_EVERY_MS, checkOne));
      const statusMs = (await Promise.all(checkers)).flat();
      const [seconds, cpu] = [(performance.now() - startedAt) / 1_000, serversCpuMs() - cpuBefore];
      const jobs = await load;
      await checkFiles([...early, ...jobs], fake);

      return [
        { name: `${name}, jobs a second`, value: jobs.length / seconds, unit: "" },
        {
          name: `${name}, their CPU time for a job`,
          value: cpu / jobs.length,
          unit: "ms",
          must: 25,
          aim: 10,
        },
        { name: `${name}, status, median`, value: percentile(statusMs, 50), unit: "ms" },
        {
          name: `${name}, status, 99th percentile of ${statusMs.length}`,
          value: percentile(statusMs, 99),
          unit: "ms",
        },
      ];
    },
  );
}

async function fillDay(database: TestDatabase, id: string, copies: number): Promise<void> {
  const columns = await database.query<{ column_name: string }>(
    "SELECT column_name FROM information_schema.columns WHERE table_name = 'jobs'",
  );
  await database.query(
    copiesOfJob(
      id,
      copies,
      columns.map(({ column_name }) => column_name),
    ),
  );
  await database.query("VACUUM ANALYZE");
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
