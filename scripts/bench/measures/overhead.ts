import assert from "node:assert/strict";
import { mkdir } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { DEFAULT_GEMINI_IMAGE_MODEL, geminiImages } from "@longhaul/providers/images";
import type { Sandbox } from "@longhaul/testing";
import { execa } from "execa";
import type { Measure } from "../figures.ts";
import { interleave, median, medianRatio } from "../samples.ts";
import { inSandbox, type RemoteFake, remoteFake, WAIT_SECONDS } from "../stage.ts";
import { cpuMs, withRunners } from "../usage.ts";

const IMAGES = 500;
const ROUNDS = 3;
const PROMPTS = Array.from({ length: IMAGES }, (_, at) => `Kite number ${at}`);

/** All the CPU time that 500 small images take, with the start of every process, against a loop that keeps no records. */
export const overhead: Measure = {
  async run() {
    const [ours = [], bare = []] = await interleave(ROUNDS, [() => checked(batch), () => checked(bareLoop)]);
    return [
      { name: "A small image, CPU time of a bare loop", value: median(bare) / IMAGES, unit: "ms" },
      { name: "A small image, against it", value: medianRatio(ours, bare), unit: "×", must: 4, aim: 2 },
    ];
  },
};

function checked(buy: (sandbox: Sandbox, fake: RemoteFake) => Promise<number>): Promise<number> {
  return inSandbox({}, async (sandbox) => {
    const fake = await sandbox.use(remoteFake("gemini", { imageScale: 0.05 }));
    const ms = await buy(sandbox, fake);
    assert.equal(await fake.ask("count", "submit"), IMAGES);
    assert.equal((await sandbox.files()).filter((path) => path.endsWith(".png")).length, IMAGES);
    return ms;
  });
}

async function batch(sandbox: Sandbox): Promise<number> {
  const server = await sandbox.start("mcp-imagen-batch");
  type Progress = { session_id: string; manifest_path?: string };
  let progress = await server.ok<Progress>("start_image_batch", { prompts: PROMPTS });
  const { session_id } = progress;
  while (!progress.manifest_path)
    progress = await server.ok("get_batch_status", { session_id, wait_seconds: WAIT_SECONDS });
  return withRunners(cpuMs, server.child, sandbox);
}

async function bareLoop({ output: folder }: Sandbox, { env }: RemoteFake): Promise<number> {
  await mkdir(folder, { recursive: true });
  const script = fileURLToPath(new URL("../bare-images.mjs", import.meta.url));
  const task = {
    model: DEFAULT_GEMINI_IMAGE_MODEL,
    atOnce: geminiImages.limits.inFlight,
    prompts: PROMPTS,
    folder,
  };
  const { stdout } = await execa(process.execPath, [script], {
    env,
    extendEnv: false,
    input: JSON.stringify(task),
  });
  return Number(stdout);
}
