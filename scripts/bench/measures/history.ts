import assert from "node:assert/strict";
import { join } from "node:path";
import type { JobsResult, SpendingResult } from "@longhaul/formatters";
import { killRunners, type Sandbox, type TestServer } from "@longhaul/testing";
import { fillLedger } from "../copies.ts";
import type { Figure, Measure } from "../figures.ts";
import { inSandbox, remoteFake } from "../stage.ts";
import { cpuMs } from "../usage.ts";
import { saveVideo } from "./video.ts";

const ROUNDS = 10;
const PROJECTS = 20;
const PROMPT =
  "A red kite climbs over the dunes at dusk, seen from below, as the camera turns slowly into the wind.".repeat(
    2,
  );
/** The jobs are spread over 100 days and 20 projects. */
const VARIED = {
  project: `'project ' || (serial % ${PROJECTS})`,
  created_at: "created_at - (serial % 10000) * 864000",
  spent_at: "spent_at - (serial % 10000) * 864000",
};

type Question = (server: TestServer, jobs: number) => Promise<void>;

const search =
  (args: object, expected: (jobs: number) => number): Question =>
  async (server, jobs) =>
    assert.equal((await server.ok<JobsResult>("list_jobs", { ...args })).counts.total, expected(jobs));

const spending =
  (groupBy: string): Question =>
  async (server, jobs) =>
    assert.equal((await server.ok<SpendingResult>("get_spending", { since: "2020", groupBy })).jobs, jobs);

const QUESTIONS: Record<string, Question> = {
  "Words of one job": search({ text: "take 7777." }, () => 1),
  "Words of every job": search({ text: "dunes" }, (jobs) => jobs),
  "A project's failures": search({ project: "project 3", state: "failed" }, () => 0),
  "Spending by project": spending("project"),
  "Spending by day": spending("day"),
};

/** The server's CPU time for a search or a total, in a large ledger and in one a tenth of its size. */
export const history: Measure = {
  run: () =>
    inSandbox({}, async (sandbox) => {
      await sandbox.use(remoteFake("minimax"));
      const [small, large] = [await ledgerOf(10_000, sandbox), await ledgerOf(100_000, sandbox)];
      const figures: Figure[] = [];
      for (const [name, question] of Object.entries(QUESTIONS)) {
        const [few, many] = [await small(question), await large(question)];
        figures.push(
          { name: `${name}, 10,000 jobs`, value: few, unit: "ms" },
          { name: `${name}, 100,000 jobs`, value: many, unit: "ms", must: Math.max(200, 3 * few) },
        );
      }
      return figures;
    }),
};

async function ledgerOf(jobs: number, sandbox: Sandbox): Promise<(question: Question) => Promise<number>> {
  const env = { LONGHAUL_HOME: join(sandbox.root, `ledger-${jobs}`) };
  const first = await sandbox.start("mcp-hailuo", { env });
  const job = await saveVideo(first, PROMPT);
  await first.leave();
  await killRunners(env.LONGHAUL_HOME);
  fillLedger(join(env.LONGHAUL_HOME, "ledger.db"), job.id, jobs, VARIED);

  const server = await sandbox.start("mcp-jobs", { env });
  return async (question) => {
    await question(server, jobs);
    const before = cpuMs(server.child);
    for (let round = 0; round < ROUNDS; round++) await question(server, jobs);
    return (cpuMs(server.child) - before) / ROUNDS;
  };
}
