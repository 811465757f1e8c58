import assert from "node:assert/strict";
import type { GeminiOptions } from "@longhaul/fakes/gemini";
import type { Measure } from "../figures.ts";
import { interleave, median } from "../samples.ts";
import { hashOfFile, inSandbox, remoteFake, WAIT_SECONDS } from "../stage.ts";
import { peakMiB, withRunners } from "../usage.ts";

const ROUNDS = 3;
/** Painting a whole picture takes the fake longer than the second that is being measured. */
const SMALL = { imageScale: 0.1 };
const SLOW = { ...SMALL, renderMs: 1_000 };
const HEAVY = { ...SMALL, renderMs: 100, imageBytes: 6e6 };

interface Batch {
  firstSeconds: number;
  allSeconds: number;
  peakMiB: number;
}

interface Progress {
  session_id: string;
  first_image_path?: string;
  manifest_path?: string;
}

/** How soon a batch hands its images over, and whether its memory grows with its length. */
export const images: Measure = {
  async run() {
    const [tens = []] = await interleave(ROUNDS, [() => runBatch(10, SLOW)]);
    const [short, long] = [await runBatch(20, HEAVY), await runBatch(200, HEAVY)];
    const seconds = (of: "firstSeconds" | "allSeconds"): number => median(tens.map((batch) => batch[of]));
    return [
      { name: "Ten images of 1 s: the first", value: seconds("firstSeconds"), unit: "s", must: 1.5 },
      { name: "Ten images of 1 s: all", value: seconds("allSeconds"), unit: "s", must: 4 },
      { name: "20 images of 6 MB, peak memory", value: short.peakMiB, unit: "MiB" },
      { name: "200 images of 6 MB, peak memory", value: long.peakMiB / short.peakMiB, unit: "×", must: 1.3 },
    ];
  },
};

function runBatch(count: number, options: GeminiOptions): Promise<Batch> {
  return inSandbox({}, async (sandbox) => {
    const fake = await sandbox.use(remoteFake("gemini", options));
    const server = await sandbox.start("mcp-imagen-batch");
    const startedAt = performance.now();
    const elapsed = (): number => (performance.now() - startedAt) / 1_000;

    let progress = await server.ok<Progress>("start_image_batch", { prompt: "A kite", count });
    const firstSeconds = elapsed();
    assert(progress.first_image_path, "The first image was not handed over");
    const { session_id } = progress;
    while (!progress.manifest_path)
      progress = await server.ok("get_batch_status", { session_id, wait_seconds: WAIT_SECONDS });
    const batch = {
      firstSeconds,
      allSeconds: elapsed(),
      peakMiB: withRunners(peakMiB, server.child, sandbox),
    };

    const files = (await sandbox.files()).filter((path) => path.endsWith(".png"));
    const bought = (await fake.ask("purchases")).flatMap(({ hashes }) => hashes);
    assert.equal(bought.length, count);
    assert.deepEqual((await Promise.all(files.map(hashOfFile))).sort(), bought.sort());
    return batch;
  });
}
