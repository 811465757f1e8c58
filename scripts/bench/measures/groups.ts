import assert from "node:assert/strict";
import type { TestServer } from "@longhaul/testing";
import type { Figure, Measure } from "../figures.ts";
import { interleave, median, medianRatio, timed } from "../samples.ts";
import { inSandbox, remoteFake, WAIT_SECONDS } from "../stage.ts";

/** Fewer than the small batch has images to hand over. */
const ROUNDS = 90;

interface Progress {
  session_id: string;
  completed_count?: number;
  manifest_path?: string;
  file_path?: string;
}

/** Calls about a finished batch of 1,000 images, against the same calls about one of 100. */
export const groups: Measure = {
  run: () =>
    inSandbox({}, async (sandbox) => {
      await sandbox.use(remoteFake("gemini", { imageScale: 0.02 }));
      const server = await sandbox.start("mcp-imagen-batch");
      const batches = [await finishedBatch(100, server), await finishedBatch(1_000, server)];
      const compare = async (
        tool: string,
        check: (reply: Progress, count: number) => void,
      ): Promise<Figure[]> => {
        const [small = [], large = []] = await interleave(
          ROUNDS,
          batches.map(
            ({ session_id, count }) =>
              () =>
                timed(async () => check(await server.ok(tool, { session_id }), count)),
          ),
        );
        return [
          { name: `${tool}, 100 images`, value: median(small), unit: "ms" },
          { name: `${tool}, 1,000 images`, value: medianRatio(large, small), unit: "×", must: 1.5, aim: 1.1 },
        ];
      };
      return [
        ...(await compare("get_batch_status", (reply, count) => assert.equal(reply.completed_count, count))),
        ...(await compare("get_next_image", (reply) => assert(reply.file_path))),
      ];
    }),
};

async function finishedBatch(
  count: number,
  server: TestServer,
): Promise<{ session_id: string; count: number }> {
  let progress = await server.ok<Progress>("start_image_batch", { prompt: "A kite", count });
  const { session_id } = progress;
  while (!progress.manifest_path)
    progress = await server.ok("get_batch_status", { session_id, wait_seconds: WAIT_SECONDS });
  return { session_id, count };
}
