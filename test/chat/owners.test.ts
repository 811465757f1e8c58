import { readFile } from "node:fs/promises";
import { TasksClientExtension } from "@longhaul/testing";
import { expect, test } from "vitest";
import { clientOf, deployment, TOKEN } from "../team/support.ts";

test("keeps one owner's tasks, jobs and files from another", async () => {
  const { fake, replica } = await deployment({ renderMs: Infinity });
  const [adasTasks, bobsTasks] = [new TasksClientExtension(), new TasksClientExtension()];
  const ada = await replica({ tasks: adasTasks });
  const bob = await clientOf(ada, TOKEN.bob, { tasks: bobsTasks });

  const { job } = await ada.ok("hailuo_generate_video", { prompt: "A kite" });
  const { task } = await adasTasks.callTool({
    name: "hailuo_get_task",
    arguments: { task_id: job.id, wait_seconds: 1 },
  });
  await expect(bobsTasks.get(task.taskId)).rejects.toThrow("Task not found");
  await expect(bobsTasks.cancel(task.taskId)).rejects.toThrow("Task not found");

  fake.tasks.finish();
  const { result } = await adasTasks.waitFor(task.taskId, { pollIntervalMs: 100 });
  const [toJob, toFile] = result.content.filter(({ type }) => type === "resource_link").map(({ uri }) => uri);
  const read = async ({ client }, uri) => (await client.readResource({ uri })).contents[0];
  for (const uri of [toJob, toFile, `${toFile}/pieces/0`, `${toFile}/link`]) {
    expect(await read(ada, uri)).toMatchObject({ uri });
    await expect(read(bob, uri)).rejects.toThrow(/not found/i);
  }
  expect(JSON.parse((await read(bob, `longhaul://cards/${job.id}`)).text).cards).toEqual([]);
  const group = await ada.ok("hailuo_generate_videos", { prompts: ["A boat", "A balloon"] });
  const rows = `longhaul://jobs/${group.job.id}/rows/all/0`;
  expect(JSON.parse((await read(ada, rows)).text).total).toBe(2);
  await expect(read(bob, rows)).rejects.toThrow(/not found/i);
  expect(JSON.stringify(await bob.client.listResources())).not.toContain(job.id);

  const { url } = JSON.parse((await read(ada, `${toFile}/link`)).text);
  expect(new URL(url).origin).toBe(ada.url.origin);
  const served = Buffer.from(await (await fetch(url)).arrayBuffer());
  expect(served.equals(await readFile(result.structuredContent.job.files[0]))).toBe(true);
});
