import { once } from "node:events";
import { createServer } from "node:net";
import { startMinimax } from "@longhaul/fakes/minimax";
import { killRunners } from "@longhaul/testing";
import { builtSandbox } from "@longhaul/testing/suite";
import { describe, expect, onTestFinished, test } from "vitest";
import {
  batchOf,
  expectGone,
  holdAfterFirst,
  IMAGES,
  listed,
  numbered,
  onGemini,
  runnersEver,
  saved,
} from "./support.ts";

describe("without a network", () => {
  test("unsent work lapses, the runner leaves, and only a retry buys it", async () => {
    const lapsing = { LONGHAUL_LAPSE_MS: "6000", LONGHAUL_MAX_IN_FLIGHT: "1" };
    const hold = (fake) => fake.inject("submit", { kind: "hold" }, { skip: 1 });
    const { sandbox, fake, fault, server, session_id, ended } = await batchOf(5, hold, lapsing, builtSandbox);
    await expect.poll(() => fault.hits).toBe(1);
    fake.goOffline();
    fault.clear();
    expect(await ended()).toMatchObject({
      completed_count: 2,
      errors: Array(3).fill(expect.stringContaining("lapsed")),
    });
    await expectGone(runnersEver(sandbox, IMAGES));

    await fake.goOnline();
    await server.ok("retry_image_batch", { session_id });
    expect(await ended()).toMatchObject({ status: "succeeded" });
    expect(fake.charges).toHaveLength(5);
  });
});

describe.skipIf(process.platform === "win32")("a runner", () => {
  test("that is killed twelve times before its connections open loses nothing", async () => {
    const { sandbox } = await onGemini(
      { LONGHAUL_LEASE_MS: "1000", LONGHAUL_CONFIRM_USD: "1000" },
      {},
      builtSandbox,
    );
    const fake = await sandbox.use(startMinimax());
    // A proxy that never opens its tunnels keeps every request at the point of connecting.
    const tunnels = [];
    const proxy = createServer((socket) => tunnels.push(socket.on("error", () => {}).resume()));
    await once(proxy.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => void proxy.close());
    const server = await sandbox.start("mcp-hailuo", {
      env: { HTTP_PROXY: `http://127.0.0.1:${proxy.address().port}` },
    });
    await Promise.all(numbered(30).map((prompt) => server.ok("hailuo_generate_video", { prompt })));

    for (let kill = 1; kill <= 12; kill += 1) {
      await expect.poll(() => tunnels.length > 0 && sandbox.runners().length > 0).toBe(true);
      // The server goes with the last. A runner that it had just spawned would escape, and go on claiming behind the proxy.
      await (kill < 12 ? killRunners(sandbox.home) : sandbox.crash());
      tunnels.length = 0;
    }
    await sandbox.start("mcp-hailuo", { env: { LONGHAUL_LEASE_MS: undefined } });
    await expect.poll(() => saved(sandbox, ".mp4")).toHaveLength(30);
    expect(fake.charges).toHaveLength(30);
  });

  test("that is suspended past its leases while ten replies arrive saves them all", async () => {
    const { sandbox, fake, fault, status } = await batchOf(
      11,
      holdAfterFirst,
      { LONGHAUL_LEASE_MS: "2000" },
      builtSandbox,
    );
    await expect.poll(() => fault.hits).toBe(10);
    const [{ pid }] = sandbox.runners();
    process.kill(pid, "SIGSTOP");
    try {
      fault.clear();
      await expect.poll(async () => (await status()).unknown_count).toBe(10);
    } finally {
      process.kill(pid, "SIGCONT");
    }
    await expect.poll(async () => (await listed(sandbox)).items[0].state).toBe("succeeded");
    expect([fake.charges.length, (await saved(sandbox, ".png")).length]).toEqual([11, 11]);
  });
});
