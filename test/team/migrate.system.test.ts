import { readFile } from "node:fs/promises";
import { sampleImage } from "@longhaul/fakes";
import { createBucket, createDatabase } from "@longhaul/testing/services";
import { describeWithServices } from "@longhaul/testing/suite/services";
import { expect, test } from "vitest";
import { buy, deployment } from "./support.ts";

describeWithServices("mcp-jobs migrate", () => {
  test("moves finished, running and unsent jobs with their files, and buys each once", async () => {
    const { sandbox, fake, replica } = await deployment({ renderMs: Infinity });
    const embedded = { LONGHAUL_DATABASE_URL: "", LONGHAUL_S3_URL: "" };
    const laptop = await sandbox.start("mcp-hailuo", { env: { LONGHAUL_MAX_IN_FLIGHT: "1" } });
    const { id: finished } = await buy(laptop);
    fake.tasks.finish();
    const saved = (await laptop.ok("hailuo_get_task", { task_id: finished, wait_seconds: 45 })).job;
    const running = await buy(laptop, { prompt: "A canoe" });
    const first_image_url = await sandbox.write(
      "kite.png",
      sampleImage("a kite", { width: 400, height: 400 }),
    );
    const { job: unsent } = await laptop.ok("hailuo_generate_video_from_image", {
      prompt: "It flies",
      first_image_url,
    });
    expect(unsent.state).toBe("queued");
    await laptop.leave();
    await sandbox.endRunners();

    await Promise.all([sandbox.use(createDatabase()), sandbox.use(createBucket())]);
    const migrate = async () => (await sandbox.run("mcp-jobs", ["migrate", "--owner", "ada"])).stdout;
    expect(await migrate()).toContain("Copied 3 jobs");
    expect(await migrate()).toContain("Copied 0 jobs");

    const leftBehind = await sandbox.start("mcp-hailuo", { env: embedded });
    expect((await leftBehind.ok("hailuo_get_task", { task_id: unsent.id })).job.state).toBe("cancelled");
    const team = await replica({ env: { LONGHAUL_HOME: `${sandbox.root}/another-machine` } });
    await expect.poll(() => fake.charges).toHaveLength(3);
    fake.tasks.finish();
    const task_ids = [finished, running.id, unsent.id];
    const { items } = await team.ok("hailuo_get_tasks_batch", { task_ids, wait_seconds: 45 });

    expect(items.map(({ state, files }) => `${state} ${files[0].slice(0, 5)}`)).toEqual(
      Array(3).fill("succeeded s3://"),
    );
    expect(Buffer.from(await (await fetch(items[0].links[0])).arrayBuffer())).toEqual(
      await readFile(saved.files[0]),
    );
    expect(await buy(team)).toMatchObject({ id: finished });
    expect(fake.charges).toHaveLength(3);
  });
});
