import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import type { JobResult, JobView } from "@longhaul/formatters";
import { launch, type RunningProcess, type Sandbox, type TestServer } from "@longhaul/testing";
import { sumBy } from "es-toolkit";
import type { Measure } from "../figures.ts";
import { PEER, peerScript, peerSettings } from "../peer.ts";
import { interleave, median, medianRatio } from "../samples.ts";
import { hashOfFile, inSandbox, type RemoteFake, remoteFake, WAIT_SECONDS } from "../stage.ts";
import { mappedMiB, peakMiB, withRunners } from "../usage.ts";

const VIDEO_BYTES = 200e6;
const ROUNDS = 7;
const BARE_STREAM = fileURLToPath(new URL("../bare-stream.mjs", import.meta.url));

/** Starts a process, and resolves as soon as that says that a video is in the output folder. */
type Saver = (sandbox: Sandbox, fake: RemoteFake) => Promise<RunningProcess>;

interface Saving {
  ms: number;
  peakMiB: number;
  /** What the peak counts twice. */
  sharedMiB: number;
  hash: string;
}

export async function saveVideo(server: TestServer, prompt: string): Promise<JobView> {
  const { job } = await server.ok<JobResult>("hailuo_generate_video", { prompt, wait_seconds: WAIT_SECONDS });
  assert.equal(job?.state, "succeeded");
  return job;
}

const longhaul: Saver = async (sandbox) => {
  const server = await sandbox.start("mcp-hailuo");
  await saveVideo(server, randomUUID());
  return server;
};

const bareStream: Saver = async ({ output }, fake) => {
  const { url } = await fake.ask("lastDownload");
  const running = launch(BARE_STREAM, [url, join(output, "bare.mp4")], {});
  await Promise.race([once(running.child.stdout, "data"), running.exited]);
  return running;
};

const peer: Saver = async (sandbox) => {
  const server = await sandbox.start(await peerScript(), { env: peerSettings(sandbox) });
  await server.ok("generate_video", { prompt: randomUUID() });
  return server;
};

/** Saving a 200 MB video in fresh processes, from the request for the file to the word that it is saved. */
export const video: Measure = {
  run: () =>
    inSandbox({ LONGHAUL_MAX_PER_MINUTE: "100" }, async (sandbox) => {
      const fake = await sandbox.use(remoteFake("minimax", { videoBytes: VIDEO_BYTES }));
      const savers = [longhaul, bareStream, peer].map((saver) => () => save(saver, sandbox, fake));
      const [ours = [], bare = [], theirs = []] = await interleave(ROUNDS, savers);

      const bought = (await fake.ask("purchases")).flatMap(({ hashes }) => hashes);
      assert.equal(bought.length, 2 * (ROUNDS + 1), "Each server should have bought one video a round");
      for (const { hash } of [...ours, ...bare, ...theirs])
        assert(bought.includes(hash), "A video is damaged");

      const times = (savings: Saving[]): number[] => savings.map(({ ms }) => ms);
      const memory = (savings: Saving[]): number => median(savings.map(({ peakMiB }) => peakMiB));
      return [
        { name: "Bare stream, time", value: median(times(bare)), unit: "ms" },
        { name: `${PEER}, time`, value: medianRatio(times(theirs), times(bare)), unit: "×" },
        {
          name: "mcp-hailuo, time",
          value: medianRatio(times(ours), times(bare)),
          unit: "×",
          must: 1.3,
          aim: 1.1,
        },
        { name: "Bare stream, peak memory", value: memory(bare), unit: "MiB" },
        { name: `${PEER}, peak memory`, value: memory(theirs), unit: "MiB" },
        { name: "mcp-hailuo, peak memory", value: memory(ours), unit: "MiB", must: 170, aim: 110 },
        {
          name: "Of that, mapped files counted twice",
          value: median(ours.map(({ sharedMiB }) => sharedMiB)),
          unit: "MiB",
        },
      ];
    }),
};

async function save(saver: Saver, sandbox: Sandbox, fake: RemoteFake): Promise<Saving> {
  const { child, exited } = await saver(sandbox, fake);
  const savedAt = Date.now();
  const peak = withRunners(peakMiB, child, sandbox);
  const shared = sumBy(sandbox.runners(), mappedMiB);
  child.stdin.end();
  await exited;
  await sandbox.endRunners();

  const [path, ...others] = await sandbox.files();
  assert(path && others.length === 0, "Exactly one file should have been saved");
  const hash = await hashOfFile(path);
  await rm(path);
  return { ms: savedAt - (await fake.ask("lastDownload")).askedAt, peakMiB: peak, sharedMiB: shared, hash };
}
