import { startGemini } from "@longhaul/fakes/gemini";
import { startMinimax } from "@longhaul/fakes/minimax";
import { startSats4Ai } from "@longhaul/fakes/sats4ai";
import { TasksClientExtension } from "@longhaul/testing";
import { KILLABLE, testSandbox } from "@longhaul/testing/suite";
import { expect, test } from "vitest";

async function studio() {
  const sandbox = await testSandbox();
  const fake = await sandbox.use(startMinimax({ renderMs: Infinity }));
  const start = async (options = {}, app = "mcp-hailuo") => {
    const tasks = new TasksClientExtension();
    const server = await sandbox.start(app, { ...options, tasks });
    const call = (name, args) => tasks.callTool({ name, arguments: args });
    return {
      server,
      tasks,
      call,
      buy: async (prompt = "A kite") => (await server.ok("hailuo_generate_video", { prompt })).job.id,
      waitOn: async (id) => (await call("hailuo_get_task", { task_id: id, wait_seconds: 45 })).task.taskId,
      end: (taskId) => tasks.waitFor(taskId, { pollIntervalMs: 50 }),
    };
  };
  return { sandbox, fake, start };
}

test.each(["stdio", "http"])("follows a job to its result across SIGKILL, over %s", async (transport) => {
  const { sandbox, fake, start } = await studio();
  const first = await start({ transport, ...KILLABLE });
  const id = await first.buy();
  const taskId = await first.waitOn(id);
  expect(await first.tasks.get(taskId)).toMatchObject({ status: "working", statusMessage: "1 running" });
  await first.server.kill();

  const second = await start({ transport });
  expect((await second.tasks.get(taskId)).status).toBe("working");
  fake.tasks.finish();
  const ended = await second.end(taskId);
  expect(ended.result.structuredContent).toMatchObject({
    task_id: id,
    job: { id, state: "succeeded", files: await sandbox.files() },
  });
  expect(await second.tasks.get(taskId)).toEqual(ended);
  expect(fake.charges).toHaveLength(1);
});

test("answers a submit, a look and a wait that is already over without a task", async () => {
  const { fake, start } = await studio();
  const { call, waitOn, end } = await start();
  const submit = await call("hailuo_generate_video", { prompt: "A kite", wait_seconds: 0.2 });
  const { id } = submit.result.structuredContent.job;
  expect((await call("hailuo_get_task", { task_id: id })).kind).toBe("result");

  const taskId = await waitOn(id);
  fake.tasks.finish();
  await end(taskId);
  for (const task_id of [id, "lh_000000000000000000"])
    expect((await call("hailuo_get_task", { task_id, wait_seconds: 45 })).kind).toBe("result");
});

test("cancelling a task ends the wait, and the job is still saved", async () => {
  const { sandbox, fake, start } = await studio();
  const { tasks, buy, waitOn, end } = await start();
  const id = await buy();
  const [interrupted, resumed] = [await waitOn(id), await waitOn(id)];
  await tasks.cancel(interrupted);
  fake.tasks.finish();

  expect((await end(resumed)).result.structuredContent.job.state).toBe("succeeded");
  await tasks.cancel(resumed);
  expect((await tasks.get(resumed)).status).toBe("completed");
  expect((await tasks.get(interrupted)).status).toBe("cancelled");
  expect(fake.count("cancel")).toBe(0);
  expect(await sandbox.files()).toHaveLength(1);
});

test("a job that fails completes its task, with the reason", async () => {
  const { fake, start } = await studio();
  const { buy, waitOn, end } = await start();
  const taskId = await waitOn(await buy());
  fake.tasks.fail(undefined, "out of film");
  expect((await end(taskId)).result.structuredContent.job).toMatchObject({
    state: "failed",
    error: expect.stringContaining("out of film"),
  });
});

test("a wait for any job ends with the first, and a wait for all does not", async () => {
  const { fake, start } = await studio();
  const { tasks, call, buy, end } = await start();
  const task_ids = [await buy("One"), await buy("Two")];
  const waitUntil = async (until) =>
    (await call("hailuo_get_tasks_batch", { task_ids, wait_seconds: 1, until })).task.taskId;
  const [any, all] = [await waitUntil("any"), await waitUntil("all")];
  fake.tasks.finish(fake.charges[0].id);

  expect((await end(any)).result.structuredContent.counts).toEqual({ total: 2, succeeded: 1, running: 1 });
  expect(await tasks.get(all)).toMatchObject({ status: "working", statusMessage: "1 running, 1 succeeded" });
});

test("a wait for whatever is unfinished reports on those very jobs", async () => {
  const { fake, start } = await studio();
  const id = await (await start()).buy();
  const { call, end } = await start({}, "mcp-jobs");
  const { task } = await call("check_jobs", { waitSeconds: 45 });
  fake.tasks.finish();
  expect((await end(task.taskId)).result.structuredContent.items).toMatchObject([{ id, state: "succeeded" }]);
});

test("a job that this process lacks the key for gets an answer, not an endless task", async () => {
  const { start } = await studio();
  const buyer = await start();
  const id = await buyer.buy();
  await buyer.server.leave();
  const { call } = await start({ env: { MINIMAX_API_KEY: undefined } });
  const { result } = await call("hailuo_get_task", { task_id: id, wait_seconds: 0.2 });
  expect(result.structuredContent.job.note).toContain("MINIMAX_API_KEY");
});

test("polling a task asks the provider nothing", async () => {
  const { fake, start } = await studio();
  const { tasks, buy, waitOn } = await start({ env: { LONGHAUL_POLL_MS: "600000" } });
  const taskId = await waitOn(await buy());
  const polls = fake.count("poll");
  // Past the age at which a status tool would ask again.
  await new Promise((resolve) => setTimeout(resolve, 1_100));
  expect((await tasks.get(taskId)).status).toBe("working");
  expect(fake.count("poll")).toBe(polls);
});

test.each(["0b1f6c1e-58f4-4f0c-9d0e-3f1f4a6f2a11", "", "a\u0000b"])("knows no task %j", async (taskId) => {
  const { tasks } = await (await studio()).start();
  await expect(tasks.get(taskId)).rejects.toMatchObject({ code: -32602 });
  await expect(tasks.cancel(taskId)).rejects.toMatchObject({ code: -32602 });
});

test.each(["legacy", "modern"])("a %s client without the extension waits in the call", async (era) => {
  const { sandbox } = await studio();
  const server = await sandbox.start("mcp-hailuo", { era });
  const { job } = await server.ok("hailuo_generate_video", { prompt: "A kite" });
  const waited = await server.ok("hailuo_get_task", { task_id: job.id, wait_seconds: 0.2 });
  expect(waited.job.state).toBe("running");
});

test.each([
  {
    app: "mcp-gemini-batch",
    startFake: () => startGemini({ batchMs: Infinity }),
    buy: async (server, sandbox) =>
      server.ok("batch_process", { inputFile: await sandbox.write("in.csv", "prompt\nHello\n") }),
    wait: (batchName) => ({ name: "batch_get_status", arguments: { batchName, autoPoll: true } }),
    release: (fake) => fake.batches[0].end(),
  },
  {
    app: "mcp-imagen-batch",
    startFake: () => startGemini({ batchMs: Infinity, imageScale: 0.1 }),
    buy: (server) => server.ok("start_image_batch", { prompt: "A kite", count: 2, economy: true }),
    wait: (session_id) => ({ name: "get_batch_status", arguments: { session_id, wait_seconds: 45 } }),
    release: (fake) => fake.batches[0].end(),
  },
  {
    app: "mcp-jobs",
    startFake: () => startSats4Ai(),
    buy: (server) => server.ok("generate_video", { prompt: "A kite", duration: 5 }),
    wait: (requestId) => ({ name: "await_result", arguments: { requestId } }),
    release: (fake) => fake.pay(fake.payments[0].invoice),
  },
])("the wait of $app is a task too", async ({ app, startFake, buy, wait, release }) => {
  const sandbox = await testSandbox();
  const fake = await sandbox.use(startFake());
  const tasks = new TasksClientExtension();
  const { job } = await buy(await sandbox.start(app, { tasks }), sandbox);
  const { task } = await tasks.callTool(wait(job.id));
  release(fake);
  const { result } = await tasks.waitFor(task.taskId, { pollIntervalMs: 50 });
  expect(result.structuredContent.job).toMatchObject({ id: job.id, state: "succeeded" });
});
