import { join } from "node:path";
import { testSandbox, withPathAlone } from "@longhaul/testing/suite";
import { expect, test } from "vitest";
import { APP, setUp } from "./support.ts";

/** Room for a loaded machine, yet well below the wait of 45 seconds and the timeout of a poll. */
const WITHIN_SECONDS = { timeout: 10_000 };

test("with PATH alone, a result is saved in the home folder under a legal name", async () => {
  const sandbox = await testSandbox();
  const server = await sandbox.start("mcp-imagen-batch", {
    ...(await withPathAlone(sandbox)),
    args: ["--demo"],
  });
  await server.ok("generate_image", { prompt: "a kite", file_name: "CON: take 1?" });

  expect(await server.leave()).toBe(0);
  expect(await sandbox.files(sandbox.root)).toEqual([join(sandbox.root, "Longhaul/demo/CON_ take 1_.png")]);
});

test.each(["on", "off"])(
  "with the background runner %s, closing stdin amid a wait and a poll ends the server within seconds",
  async (LONGHAUL_BACKGROUND) => {
    const { sandbox, fake, server } = await setUp({
      renderMs: Infinity,
      settings: { LONGHAUL_BACKGROUND },
      built: true,
    });
    const { task_id } = await server.ok("hailuo_generate_video", { prompt: "a kite" });
    const unanswered = fake.inject("poll", { kind: "hold" }, { times: Infinity });
    server.call("hailuo_get_task", { task_id, wait_seconds: 45 }).catch(() => undefined);
    await expect.poll(() => unanswered.hits).toBeGreaterThan(0);

    server.child.stdin.end();
    await expect.poll(() => server.child.exitCode, WITHIN_SECONDS).toBe(0);

    await sandbox.endRunners();
    unanswered.clear();
    fake.tasks.finish();
    await sandbox.start(APP);
    await expect.poll(() => sandbox.files()).toEqual([expect.stringMatching(/\.mp4$/)]);
    expect(fake.charges).toHaveLength(1);
  },
);
