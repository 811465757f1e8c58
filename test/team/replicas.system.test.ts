import { createHash } from "node:crypto";
import { sampleImage, sha256 } from "@longhaul/fakes";
import { TasksClientExtension } from "@longhaul/testing";
import { describeWithServices } from "@longhaul/testing/suite/services";
import { expect, test } from "vitest";
import { buy, deployment, TOKEN, upload } from "./support.ts";

async function hashAt(link) {
  const body = await (await fetch(link)).arrayBuffer();
  return createHash("sha256").update(Buffer.from(body)).digest("hex");
}

describeWithServices("replicas on PostgreSQL and S3", () => {
  test("a job submitted on one is waited on, as a call and as a task, and downloaded through another", async () => {
    const { fake, replica } = await deployment({ shared: true, renderMs: Infinity });
    const [began, resumed] = [new TasksClientExtension(), new TasksClientExtension()];
    const [first, second] = await Promise.all([replica({ tasks: began }), replica({ tasks: resumed })]);
    const third = await replica();
    const { id } = await buy(first);
    const wait = { task_id: id, wait_seconds: 45 };
    const { task } = await began.callTool({ name: "hailuo_get_task", arguments: wait });
    await first.kill();

    const waiting = third.ok("hailuo_get_task", wait);
    fake.tasks.finish();
    const { result } = await resumed.waitFor(task.taskId, { pollIntervalMs: 50 });
    for (const { job } of [await waiting, result.structuredContent]) {
      expect(job.files).toEqual([expect.stringMatching(/^s3:\/\//)]);
      expect(await hashAt(job.links[0])).toBe(sha256(fake.charges[0].results[0]));
    }
    expect(await buy(second)).toMatchObject({ id });
    expect(fake.charges).toHaveLength(1);
  });

  test("the same request on three at once is bought once, from an upload to one of them", async () => {
    const { fake, replica } = await deployment({ shared: true });
    const replicas = await Promise.all([replica(), replica(), replica()]);
    const picture = sampleImage("a kite", { width: 400, height: 400 });
    const { file } = await (await upload(replicas[0], TOKEN.ada, "kite.png", picture)).json();
    const args = { prompt: "It flies", first_image_url: file, wait_seconds: 45 };
    const answers = await Promise.all(
      replicas.map((each) => each.ok("hailuo_generate_video_from_image", args)),
    );

    expect(new Set(answers.map(({ job }) => `${job.state} ${job.files}`)).size).toBe(1);
    expect(await hashAt(answers[0].job.links[0])).toBe(sha256(fake.charges[0].results[0]));
    expect(fake.charges).toHaveLength(1);
  });

  test("without a bucket, a link that one signed is served by another", async () => {
    const { sandbox, fake, replica } = await deployment({ shared: true });
    const env = { LONGHAUL_S3_URL: "", LONGHAUL_OUTPUT_DIR: sandbox.output, LONGHAUL_HOME: sandbox.home };
    const [first, second] = await Promise.all([replica({ env }), replica({ env })]);
    const { pathname } = new URL((await buy(first, { wait_seconds: 45 })).links[0]);
    expect(await hashAt(new URL(pathname, second.url))).toBe(sha256(fake.charges[0].results[0]));
  });
});
