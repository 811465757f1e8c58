import { readFile, rm } from "node:fs/promises";
import { sampleImage } from "@longhaul/fakes";
import { answerFor, startGemini } from "@longhaul/fakes/gemini";
import { createBucket, createDatabase } from "@longhaul/testing/services";
import { describeWithServices } from "@longhaul/testing/suite/services";
import { expect, test } from "vitest";
import { buy, deployment, TOKEN, upload } from "./support.ts";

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

  test("moves claims and kept answers, so that the team reuses a laptop's rows", async () => {
    const { sandbox, replica } = await deployment();
    const gemini = await sandbox.use(startGemini());
    const laptop = await sandbox.start("mcp-gemini-batch");
    await laptop.ok("batch_process", {
      inputFile: await sandbox.write("a.csv", "prompt\none\ntwo\n"),
      waitSeconds: 45,
    });
    await laptop.leave();
    await rm(sandbox.output, { recursive: true });

    await Promise.all([sandbox.use(createDatabase()), sandbox.use(createBucket())]);
    await sandbox.run("mcp-jobs", ["migrate", "--owner", "ada"]);
    const team = await replica(
      { env: { LONGHAUL_HOME: `${sandbox.root}/another-machine` } },
      "mcp-gemini-batch",
    );
    const { file } = await (await upload(team, TOKEN.ada, "b.csv", "prompt\ntwo\nthree\n")).json();
    const { results } = await team.ok("batch_process", { inputFile: file, waitSeconds: 45 });
    expect(results.map(({ answer }) => answer)).toEqual([answerFor("two"), answerFor("three")]);
    expect(gemini.charges.map(({ rows }) => rows)).toEqual([2, 1]);
  });

  test("leaves no order behind that would take over a moved row", async () => {
    const { sandbox, fake, replica } = await deployment({ settings: { LONGHAUL_RECEIPT_MS: "50" } });
    fake.inject("submit", { kind: "throttle" }, { times: Infinity });
    const laptop = await sandbox.start("mcp-hailuo");
    const order = async (rows) =>
      (await laptop.ok("hailuo_generate_videos", { input_file: await sandbox.write("shots.txt", rows) }))
        .task_id;
    const task_ids = [await order("a kite\na canoe"), await order("a canoe")];
    await laptop.leave();
    await Promise.all([sandbox.use(createDatabase()), sandbox.use(createBucket())]);
    await sandbox.run("mcp-jobs", ["migrate", "--owner", "ada"]);

    fake.clearFaults();
    const states = async (server) =>
      (await server.ok("hailuo_get_tasks_batch", { task_ids, wait_seconds: 45 })).items.map(
        ({ state }) => state,
      );
    const leftBehind = await sandbox.start("mcp-hailuo", {
      env: { LONGHAUL_DATABASE_URL: "", LONGHAUL_S3_URL: "" },
    });
    expect(await states(leftBehind)).not.toContain("succeeded");
    expect(await states(await replica())).toEqual(["succeeded", "succeeded"]);
    expect(fake.charges).toHaveLength(2);
  });
});
