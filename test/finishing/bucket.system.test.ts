import { once } from "node:events";
import { connect, createServer } from "node:net";
import { pipeline } from "node:stream";
import { startMinimax } from "@longhaul/fakes/minimax";
import { createBucket, createDatabase } from "@longhaul/testing/services";
import { builtSandbox } from "@longhaul/testing/suite";
import { describeWithServices } from "@longhaul/testing/suite/services";
import { expect, test } from "vitest";
import { numbered, QUICK } from "./support.ts";

/** A bucket behind a relay, which drops every connection while `down` is set. */
async function flakyBucket() {
  const { env } = createBucket();
  const url = new URL(env.LONGHAUL_S3_URL);
  const [port, host] = [Number(url.port), url.hostname];
  const bucket = { down: false, env, close: async () => void relay.close() };
  const relay = createServer((near) => {
    near.on("data", () => bucket.down && near.destroy());
    pipeline(near, connect(port, host), near, () => undefined);
  });
  await once(relay.listen(0, "127.0.0.1"), "listening");
  env.LONGHAUL_S3_URL = Object.assign(url, { port: relay.address().port }).href;
  return bucket;
}

describeWithServices("a background runner on PostgreSQL and S3", () => {
  test("pauses buying while S3 is down, lets a batch be cancelled, and fetches what was paid for later", async () => {
    const sandbox = await builtSandbox({
      ...QUICK,
      LONGHAUL_RECEIPT_MS: undefined,
      LONGHAUL_MAX_IN_FLIGHT: "1",
      LONGHAUL_CONFIRM_USD: "100",
    });
    const fake = await sandbox.use(startMinimax({ renderMs: Infinity }));
    await sandbox.use(createDatabase());
    const bucket = await sandbox.use(flakyBucket());
    const server = await sandbox.start("mcp-hailuo");
    const order = ["hailuo_generate_videos", { prompts: numbered(20) }];
    const { task_id } = await server.ok(...order);
    const job = async (more = {}) => (await server.ok("hailuo_get_task", { task_id, ...more })).job;
    await expect.poll(() => fake.charges).toHaveLength(1);
    fake.tasks.finish();
    await expect.poll(async () => [(await job()).counts.succeeded, fake.charges.length]).toEqual([1, 2]);

    bucket.down = true;
    fake.tasks.finish();
    await expect.poll(async () => (await job()).waiting?.for).toBe("storage");
    const cancelled = (await server.ok("hailuo_cancel_task", { task_id })).job;
    expect(cancelled).toMatchObject({
      counts: { pending: 0, failed: 0 },
      note: expect.stringContaining("did not answer"),
    });
    // A probe of the bucket holds for five seconds, in which one more may have gone out.
    expect(fake.charges.length).toBeLessThanOrEqual(3);

    bucket.down = false;
    await server.ok(...order);
    expect((await job({ wait_seconds: 45 })).counts).toMatchObject({ succeeded: 2, cancelled: 18 });
  });
});
