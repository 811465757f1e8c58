import { sha256 } from "@longhaul/fakes";
import { KILLABLE } from "@longhaul/testing/suite";
import { describe, expect, test } from "vitest";
import { BOTH_SERVERS, EVERY_PROVIDER, HELD, hashOf, open } from "./setups.ts";

describe.each(EVERY_PROVIDER)("$name", (setup) => {
  test("outlasts failed polls and an unfamiliar status, then collects the late result", async () => {
    const { fake, generate, ok, wait } = await open(setup, HELD);
    const { task_id } = await generate();
    const outage = fake.inject("poll", { kind: "reply", status: 503 }, { times: 4 });
    await expect.poll(() => outage.hits).toBe(4);
    fake.tasks.reportStatus(undefined, "upscaling");
    const polls = fake.count("poll");
    await expect.poll(() => fake.count("poll")).toBeGreaterThan(polls + 1);

    expect(await ok("get_task", { task_id, wait_seconds: 0.2 })).toMatchObject({ task_id, state: "running" });
    fake.tasks.finish();
    expect((await wait(task_id)).state).toBe("succeeded");
    expect(fake.charges).toHaveLength(1);
  });

  test("calls a result that is really gone expired, and does not buy it again", async () => {
    const { fake, generate, wait } = await open(setup);
    fake.inject("download", { kind: "reply", status: 404 }, { times: Infinity });
    const { task_id } = await generate();

    expect((await wait(task_id)).job).toMatchObject({ state: "expired", files: [] });
    expect(await generate()).toMatchObject({ task_id, repeated: true });
    expect(fake.charges).toHaveLength(1);
  });
});

test.each(EVERY_PROVIDER.filter(({ name }) => /MiniMax|AceData/.test(name)))(
  "$name asks for a fresh link when one has expired",
  async (setup) => {
    const { fake, generate, wait } = await open(setup);
    const held = fake.inject("download", { kind: "hold", before: true });
    const { task_id } = await generate();
    await expect.poll(() => held.hits).toBe(1);
    fake.files.expireLinks(404);
    held.clear();

    expect((await wait(task_id)).state).toBe("succeeded");
    expect([fake.count("download"), fake.charges.length]).toEqual([2, 1]);
  },
);

describe.each(BOTH_SERVERS)("$name", (setup) => {
  test.each(["kill", "leave"])(
    "saves the video unasked, and lists it, in a process started after a %s",
    async (exit) => {
      const { fake, server, generate, start, videos } = await open(setup, {
        ...HELD,
        serverOptions: KILLABLE,
      });
      const { task_id } = await generate();
      expect(await server[exit]()).toBe(exit === "leave" ? 0 : undefined);
      fake.tasks.finish();

      const restarted = await start();
      await expect.poll(videos).toHaveLength(1);
      const listed = async () => (await restarted.ok("list_tasks", { state: "succeeded" })).items;
      await expect.poll(listed).toMatchObject([{ id: task_id, label: "a kite", files: await videos() }]);
      expect(fake.charges).toHaveLength(1);
    },
  );

  test("keeps the job when the client gives up on a wait", async () => {
    const { fake, generate, ok, wait } = await open(setup, HELD);
    const { task_id } = await generate();
    await expect(ok("get_task", { task_id, wait_seconds: 45 }, { timeout: 300 })).rejects.toThrow(
      /timed out/,
    );

    expect((await ok("list_tasks")).items).toMatchObject([{ id: task_id, state: "running" }]);
    fake.tasks.finish();
    expect((await wait(task_id)).state).toBe("succeeded");
    expect(fake.count("cancel")).toBe(0);
  });

  test("retries only the download, says meanwhile that it is not yet saved, and answers with a path", async () => {
    const { fake, generate, look, call } = await open(setup, { videoBytes: 6e6 });
    const resets = fake.inject("download", { kind: "reset" }, { times: Infinity });
    const { task_id } = await generate();
    await expect.poll(() => resets.hits).toBeGreaterThan(3);
    expect((await look(task_id)).job).toMatchObject({
      state: "collecting",
      files: [],
      note: expect.stringContaining("not yet saved"),
    });

    resets.clear();
    const { data, raw } = await call("get_task", { task_id, wait_seconds: 45 });
    expect(await hashOf(data.job.files[0])).toBe(sha256(fake.charges[0].results[0]));
    expect(JSON.stringify(raw).length).toBeLessThan(2_000);
    expect(fake.count("submit")).toBe(1);
  });

  test("cancels a queued task at the provider", async () => {
    const { fake, generate, ok } = await open(setup, { ...HELD, flavour: "sglang" });
    expect((await ok("cancel_task", { task_id: (await generate()).task_id })).state).toBe("cancelled");
    expect(fake.count("cancel")).toBe(1);
  });

  test.each(["running", "succeeded"])(
    "never sends the call that deletes for a task that the provider has as %s",
    async (state) => {
      const { fake, generate, ok, wait } = await open(setup, { ...HELD, env: { LONGHAUL_POLL_MS: "5000" } });
      const { task_id } = await generate();
      fake.tasks.setState(undefined, state);
      await ok("cancel_task", { task_id });
      fake.tasks.finish();

      expect((await wait(task_id)).job.files).toHaveLength(1);
      expect(fake.count("cancel")).toBe(0);
    },
  );
});
