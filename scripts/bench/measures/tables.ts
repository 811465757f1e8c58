import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { answerFor } from "@longhaul/fakes/gemini";
import type { JobResult, JobsResult } from "@longhaul/formatters";
import { DEFAULT_MODELS } from "@longhaul/providers/gemini";
import { range } from "es-toolkit";
import type { Measure } from "../figures.ts";
import { median, timed } from "../samples.ts";
import { inSandbox, remoteFake, WAIT_SECONDS } from "../stage.ts";
import { peakMiB, withRunners } from "../usage.ts";

const REPLY_MS = 50;
const model = DEFAULT_MODELS.batch;
const STEPS = [
  { name: "first", model, input: { prompt: "#first{{n}}" } },
  { name: "second", model, input: { prompt: "#second{{n}} {{first}}" } },
];

interface Run {
  seconds: number;
  peakMiB: number;
  /** From a first step's reply to its row's second request. */
  gapMs: number;
  /** A request of the same user to the same model, made once the table is under way. */
  asideMs: number;
}

/** Tables of two text steps under a ceiling, from the call to the saved results table. */
export const tables: Measure = {
  async run() {
    const [small, large] = [await runTable(1_000), await runTable(10_000)];
    return [
      { name: "1,000 rows of two steps, time", value: small.seconds, unit: "s" },
      { name: "10,000 rows, against it", value: large.seconds / small.seconds, unit: "×", must: 11, aim: 10 },
      { name: "1,000 rows, peak memory", value: small.peakMiB, unit: "MiB" },
      {
        name: "10,000 rows, against that",
        value: large.peakMiB / small.peakMiB,
        unit: "×",
        must: 1.5,
        aim: 1.1,
      },
      { name: "From a step's end to the next, median", value: large.gapMs, unit: "ms", must: 250, aim: 50 },
      { name: "One request beside the large table", value: large.asideMs, unit: "ms" },
    ];
  },
};

function runTable(rows: number): Promise<Run> {
  return inSandbox({}, async (sandbox) => {
    const fake = await sandbox.use(remoteFake("gemini", { renderMs: REPLY_MS }));
    const inputFile = await sandbox.write("rows.csv", ["n", ...range(rows)].join("\n"));
    const server = await sandbox.start("mcp-jobs");
    const startedAt = performance.now();
    let { job } = await server.ok<JobResult>("run_table", { inputFile, steps: STEPS, maxCostUsd: 10_000 });
    const asideMs = await timed(async () => {
      const { answer } = await server.ok<{ answer?: string }>("submit_job", {
        model,
        input: { prompt: "Hello" },
      });
      assert.equal(answer, answerFor("Hello"));
    });
    while (job && ["queued", "running", "collecting"].includes(job.state))
      [job] = (await server.ok<JobsResult>("check_jobs", { ids: [job.id], waitSeconds: WAIT_SECONDS })).items;
    const run = {
      seconds: (performance.now() - startedAt) / 1_000,
      peakMiB: withRunners(peakMiB, server.child, sandbox),
    };

    assert.equal(await fake.ask("count", "submit"), 2 * rows + 1);
    const lines = (await readFile(job?.results_table ?? "", "utf8")).trim().split(/\r?\n/).slice(1);
    assert.equal(lines.length, rows);
    for (const [n, line] of lines.entries())
      assert(line.includes(answerFor(`#second${n} ${answerFor(`#first${n}`)}`)), line);
    const arrivals = await fake.ask("arrivals");
    const gaps = range(rows).map(
      (n) => Number(arrivals.get(`second${n}`)) - Number(arrivals.get(`first${n}`)) - REPLY_MS,
    );
    return { ...run, asideMs, gapMs: median(gaps) };
  });
}
