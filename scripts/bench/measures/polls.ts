import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import type { Measure } from "../figures.ts";
import { inSandbox, remoteFake } from "../stage.ts";

const JOBS = 1_000;
const PROCESSES = 3;
const INTERVAL_MS = 3_000;
const INTERVALS = 6;
const PATIENCE_MS = 120_000;

/** What three processes on one ledger ask of a provider that answers for 50 ids at a time. */
export const polls: Measure = {
  run: () =>
    inSandbox({ LONGHAUL_POLL_MS: String(INTERVAL_MS) }, async (sandbox) => {
      const fake = await sandbox.use(remoteFake("acedata", { renderMs: Infinity }));
      const [server] = await Promise.all(
        Array.from({ length: PROCESSES }, () => sandbox.start("mcp-hailuo")),
      );
      const prompts = Array.from({ length: JOBS }, (_, index) => `Kite ${index}`);
      await server?.ok("hailuo_generate_videos", { prompts });
      const signal = AbortSignal.timeout(PATIENCE_MS);
      while ((await fake.ask("count", "submit")) < JOBS) await sleep(250, undefined, { signal });
      await sleep(INTERVAL_MS);

      const earlier = await fake.ask("count", "poll");
      await sleep(INTERVALS * INTERVAL_MS);
      const lookups = (await fake.ask("bodies", "poll")).slice(earlier) as { ids?: string[]; id?: string }[];
      const asked = lookups.flatMap(({ id, ids = [id] }) => ids);
      assert.equal(await fake.ask("count", "submit"), JOBS, "A job was bought twice");
      assert.equal(new Set(asked).size, JOBS, "Some jobs were never polled");

      // A runner that fell behind would make few requests, so they count against the rounds that it really made.
      const rounds = asked.length / JOBS;
      const perInterval = lookups.length / Math.min(INTERVALS, rounds);
      return [
        { name: `Looks at each job in ${INTERVALS} intervals`, value: rounds, unit: "" },
        { name: "Requests an interval", value: perInterval, unit: "", must: 25, aim: 20 },
      ];
    }),
};
