import assert from "node:assert/strict";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Measure } from "../figures.ts";
import { PEER, peerScript } from "../peer.ts";
import { APPS, inSandbox, remoteFake } from "../stage.ts";
import { cpuMs, holdsOpen, residentMiB, withRunners } from "../usage.ts";
import { saveVideo } from "./video.ts";

/** V8 shrinks its heap twice in the first half minute. Memory is read before that, and CPU time after. */
const MEMORY_AFTER_MS = 5_000;
const SETTLE_MS = 30_000;
const WINDOW_MS = 20_000;

/** Memory and CPU time of servers that have the ledger open, and nothing to do. */
export const idle: Measure = {
  run: () =>
    inSandbox({}, async (sandbox) => {
      await sandbox.use(remoteFake("minimax"));
      const peer = await sandbox.start(await peerScript());
      const used = await sandbox.start("mcp-hailuo");
      await saveVideo(used, "A kite");
      const fresh = await Promise.all(APPS.map(async (name) => ({ name, ...(await sandbox.start(name)) })));

      await sleep(MEMORY_AFTER_MS);
      for (const { name, child } of fresh)
        assert(holdsOpen(child, join(sandbox.home, "ledger.db")), `${name} has not opened the ledger`);

      const memory = [
        { name: PEER, value: residentMiB(peer.child), unit: "MiB" },
        ...fresh.map(({ name, child }) => ({
          name,
          value: residentMiB(child),
          unit: "MiB",
          must: 80,
          aim: 58,
        })),
        {
          name: "mcp-hailuo after a job, with its runner",
          value: withRunners(residentMiB, used.child, sandbox),
          unit: "MiB",
        },
      ];

      await sleep(SETTLE_MS);
      assert.deepEqual(sandbox.runners(), [], "An idle runner has stayed");
      const cpuShares = [...fresh, used].map(async ({ child }) => {
        const before = cpuMs(child);
        await sleep(WINDOW_MS);
        return (100 * (cpuMs(child) - before)) / WINDOW_MS;
      });
      const busiest = Math.max(...(await Promise.all(cpuShares)));
      return [...memory, { name: "CPU of the busiest", value: busiest, unit: "%", must: 0.5, aim: 0 }];
    }),
};
