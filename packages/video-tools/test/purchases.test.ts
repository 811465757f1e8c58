import { basename, join } from "node:path";
import { sha256 } from "@longhaul/fakes";
import { describe, expect, test } from "vitest";
import { BOTH_SERVERS, EVERY_PROVIDER, HELD, hashOf, numbered, open, SETUPS } from "./setups.ts";

describe.each(EVERY_PROVIDER)("$name", (setup) => {
  test("turns three prompts into three files in two calls, and keeps the key from the file host", async () => {
    const { fake, ok, wait } = await open(setup);
    const prompts = ["a kite", "a canoe", "a fox"];
    const { job } = await wait((await ok("generate_videos", { prompts, model: setup.model })).task_id);

    expect(job).toMatchObject({ state: "succeeded", counts: { total: 3, succeeded: 3 } });
    expect(job.files.map((path) => basename(path))).toEqual(["1-a-kite.mp4", "2-a-canoe.mp4", "3-a-fox.mp4"]);
    const bought = prompts.map((prompt) =>
      sha256(fake.charges.find((each) => each.prompt === prompt).results[0]),
    );
    expect(await Promise.all(job.files.map(hashOf))).toEqual(bought);
    expect(fake.charges).toHaveLength(3);
    expect(
      fake.requests.filter(({ origin, headers }) => origin !== fake.url && headers.authorization),
    ).toEqual([]);
  });

  test("holds a dropped create as unknown, and never sends it again", async () => {
    const { fake, generate } = await open(setup);
    fake.inject("submit", { kind: "drop" });
    fake.inject("list", { kind: "reply", status: 404 }, { times: Infinity });
    const first = await generate();

    expect(first).toMatchObject({
      state: "unknown",
      job: { note: expect.stringContaining("may have been billed") },
    });
    expect(await generate()).toMatchObject({ task_id: first.task_id, repeated: true });
    expect(fake.count("submit")).toBe(1);
    expect(fake.charges).toHaveLength(1);
  });

  test("reports a bad key at once, without quoting it", async () => {
    const keys = ["MINIMAX_API_KEY", "ACEDATACLOUD_API_TOKEN", "SORA_API_KEY", "OPENROUTER_API_KEY"];
    const { sandbox, fake, start } = await open(setup);
    const variable = keys.find((name) => fake.env[name]);
    const env = { [variable]: "mistyped-key" };
    const text = await (await start({ env })).refused();

    expect(text).toMatch(new RegExp(`${variable}.*Nothing was billed`));
    expect(text).not.toContain("mistyped-key");
    expect(await sandbox.run(`mcp-${setup.prefix}`, ["doctor"], env)).toMatchObject({ code: 1 });
    expect(await sandbox.run(`mcp-${setup.prefix}`, ["doctor"])).toMatchObject({ code: 0 });
  });

  test("backs off from a rate limit, and gives the provider's reason for a failed video", async () => {
    const { fake, generate, wait } = await open(setup, HELD);
    fake.inject("submit", { kind: "throttle" });
    const { task_id } = await generate();
    fake.tasks.fail(undefined, "The kite was judged unsafe");

    expect(await wait(task_id)).toMatchObject({
      job: { state: "failed", files: [], error: expect.stringContaining("judged unsafe") },
      mcp_task_polling: { should_poll: false, recommended_action: "stop", is_failed: true },
    });
    expect([fake.count("submit"), fake.charges.length]).toEqual([2, 1]);
  });
});

test.each(EVERY_PROVIDER.filter(({ lists }) => lists))(
  "$name finds a dropped create in the provider's list",
  async (setup) => {
    const { fake, generate, wait } = await open(setup);
    fake.inject("submit", { kind: "drop" });
    const { job, notices } = await wait((await generate()).task_id);

    expect(job).toMatchObject({ state: "succeeded", provider_id: fake.charges[0].id });
    expect(notices.join()).toContain("receipt was lost");
    expect(fake.count("submit")).toBe(1);
  },
);

test.each([SETUPS.gateway, SETUPS.aceSora])(
  "$name does not take another prompt's task for a lost one",
  async (setup) => {
    const { fake, generate } = await open(setup);
    fake.tasks.seed({ size: "1280x720" });
    fake.inject("submit", { kind: "reset" });
    expect((await generate()).state).toBe("unknown");
    expect(fake.count("list")).toBeGreaterThan(0);
  },
);

describe.each(BOTH_SERVERS)("$name", (setup) => {
  test("buys another only for a higher take", async () => {
    const { fake, generate } = await open(setup, HELD);
    const [first, repeat] = [await generate(), await generate()];
    expect(first.mcp_async_submission).toMatchObject({ should_poll: true, recommended_action: "poll" });
    expect(repeat).toMatchObject({ task_id: first.task_id, repeated: true, next_take: 2 });
    expect((await generate({ take: 2 })).task_id).not.toBe(first.task_id);
    expect(fake.charges).toHaveLength(2);
  });

  test("shares twenty queued videos between two processes, and both see them all", async () => {
    const { fake, ok, start } = await open(setup, { env: { LONGHAUL_MAX_IN_FLIGHT: "4" }, renderMs: 100 });
    const other = await start();
    const { task_id } = await ok("generate_videos", { prompts: numbered(20), max_cost_usd: 10 });
    const views = await Promise.all([other.wait(task_id), ok("get_task", { task_id, wait_seconds: 45 })]);

    for (const { job } of views) expect(job.counts).toMatchObject({ total: 20, succeeded: 20 });
    expect(fake.charges.map(({ prompt }) => prompt).sort()).toEqual(numbered(20).sort());
  });

  test("calls a group partial when one of its videos fails", async () => {
    const { fake, ok, wait } = await open(setup, HELD);
    const { task_id } = await ok("generate_videos", { prompts: numbered(3) });
    await expect.poll(() => fake.charges).toHaveLength(3);
    fake.tasks.fail(fake.charges[1].id);
    fake.tasks.finish();
    expect((await wait(task_id)).job).toMatchObject({
      state: "partial",
      counts: { succeeded: 2, failed: 1 },
    });
  });

  test("never lets an unpriced model past a cap", async () => {
    const { fake, generate, refused } = await open(setup, { env: { LONGHAUL_DAILY_BUDGET_USD: "1" } });
    expect(await refused({ model: "next-years-model" })).toContain("unknown price");
    expect(await refused({ model: "next-years-model", max_cost_usd: 2 })).toContain("cap of $1.00");
    expect((await generate({ model: "next-years-model", dry_run: true })).quote.cost).toEqual({
      basis: "unknown",
    });
    expect(fake.count("submit")).toBe(0);
  });

  test("decodes arguments that arrive as strings, and leaves text alone", async () => {
    const { fake, ok } = await open(setup);
    const args = {
      prompts: '["a kite","[2]"]',
      duration: "8",
      take: "2",
      dry_run: "false",
      wait_seconds: "45",
    };
    expect((await ok("generate_videos", args)).job.counts).toMatchObject({ total: 2, succeeded: 2 });
    expect(fake.charges.map(({ prompt }) => prompt)).toEqual(["a kite", "[2]"]);
  });

  test("resolves output folders against its own, proves them writable first, and makes names legal", async () => {
    const { sandbox, fake, start } = await open(setup);
    const { generate, refused } = await start({ cwd: "/" });
    const blocked = join(await sandbox.write("a file", "not a folder"), "pics");
    expect(await refused({ output_dir: blocked })).toContain("cannot be saved");
    expect(fake.charges).toHaveLength(0);

    const saved = async (args) => (await generate({ ...args, wait_seconds: 45 })).job.files;
    expect(await saved({ output_dir: "pics", output_name: "CON: take 1?" })).toEqual([
      expect.stringMatching(new RegExp(`^${join(sandbox.output, "pics")}/[^:?/]+\\.mp4$`)),
    ]);
    expect(await saved({ output_dir: "~/pics", output_name: "kite" })).toEqual([
      join(sandbox.root, "pics", "kite.mp4"),
    ]);
    expect(fake.charges).toHaveLength(1);
  });
});
