import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { launch, type Sandbox } from "@longhaul/testing";
import { listTools } from "../../bundle/start-once.ts";
import type { Measure } from "../figures.ts";
import { PEER, peerScript } from "../peer.ts";
import { interleave, median, medianRatio, timed } from "../samples.ts";
import { APPS, inSandbox, remoteFake } from "../stage.ts";

const ROUNDS = 15;

/** From spawning a server to its answer to `tools/list`. */
export const start: Measure = {
  run: () =>
    inSandbox({}, async (sandbox) => {
      await sandbox.use(remoteFake("minimax"));
      const scripts = [await peerScript(), ...APPS];
      const [bare = [], peer = [], ...ours] = await interleave(ROUNDS, [
        () => timed(() => once(spawn(process.execPath, ["-e", "0"], { env: {} }), "exit")),
        ...scripts.map((script) => () => timeToTools(script, sandbox)),
      ]);
      return [
        { name: "node -e 0", value: median(bare), unit: "ms" },
        { name: PEER, value: medianRatio(peer, bare), unit: "×" },
        ...APPS.map((name, index) => ({
          name,
          value: medianRatio(ours[index] ?? [], bare),
          unit: "×",
          must: 4,
          aim: 3,
        })),
      ];
    }),
};

async function timeToTools(script: string, { env, root }: Sandbox): Promise<number> {
  const startedAt = performance.now();
  const { child, exited } = launch(script, [], { env, cwd: root });
  try {
    assert.notEqual((await listTools(child)).length, 0, `${script} lists no tools`);
    return performance.now() - startedAt;
  } finally {
    child.stdin.end();
    await exited;
  }
}
