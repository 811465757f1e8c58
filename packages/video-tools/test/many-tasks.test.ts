import { describe, expect, test } from "vitest";
import { BOTH_SERVERS, HELD, numbered, open, SETUPS } from "./setups.ts";

const SEEDS = [
  { ...SETUPS.h3, seed: {} },
  { ...SETUPS.hailuo, seed: { version: "v1" } },
  { ...SETUPS.aceHailuo, seed: { service: "hailuo" } },
  { ...SETUPS.gateway, seed: {} },
  { ...SETUPS.openRouter, seed: {} },
  { ...SETUPS.aceSora, seed: {} },
];

test.each(SEEDS)(
  "$name answers for our ids and the provider's, in the order asked, and names unknown ones",
  async (setup) => {
    const { fake, generate, call, wait, videos } = await open(setup);
    const ours = (await generate({ wait_seconds: 45 })).task_id;
    const [done, running] = ["succeeded", "running"].map((state) => fake.tasks.seed(setup.seed, state).id);
    const { data, text } = await call("get_tasks_batch", {
      task_ids: [running, "404", ours, "no/such id", done],
    });

    expect(text).toMatch(/^5 ids: 1 running, 2 succeeded, 2 not found/);
    expect(data).toMatchObject({ count: 3, not_found: ["404", "no/such id"] });
    expect(data.items.map(({ id }) => id)).toEqual([running, ours, done]);
    expect(await videos()).toHaveLength(1);
    expect((await wait(done)).job.files).toHaveLength(1);
    expect((await wait(fake.charges[0].id)).task_id).toBe(ours);
  },
);

test.each([SEEDS[0], SEEDS[2], SEEDS[5]])(
  "$name looks up 1,000 ids in twenty requests, and pages the answer",
  async (setup) => {
    const { fake, call } = await open(setup);
    const task_ids = Array.from({ length: 1_000 }, () => fake.tasks.seed(setup.seed, "running").id);
    const { data, text } = await call("get_tasks_batch", { task_ids });

    expect(data.counts).toEqual({ total: 1_000, running: 1_000 });
    expect(fake.count()).toBe(20);
    expect(Math.max(text.length, JSON.stringify(data).length)).toBeLessThan(25_000);
    const second = await call("get_tasks_batch", { task_ids, cursor: data.cursor });
    const shown = [...data.items, ...second.data.items].map(({ id }) => id);
    expect(shown).toEqual(task_ids.slice(0, shown.length));
  },
);

test.each([SETUPS.h3, SETUPS.aceSora])(
  "$name refreshes a hundred unfinished jobs of its own in two requests",
  async (setup) => {
    const env = { LONGHAUL_POLL_MS: "600000", LONGHAUL_MAX_IN_FLIGHT: "100" };
    const { fake, ok } = await open(setup, { ...HELD, env });
    const { task_id } = await ok("generate_videos", { prompts: numbered(100), max_cost_usd: 50 });
    const states = async () => (await ok("get_task", { task_id })).items.map(({ state }) => state);
    await expect.poll(states).toEqual(Array(100).fill("running"));
    const { items } = await ok("get_task", { task_id });
    // A status is asked for again only once it is a second old.
    await new Promise((resolve) => setTimeout(resolve, 1_500));

    const before = fake.count("poll");
    const { counts } = await ok("get_tasks_batch", { task_ids: items.map(({ id }) => id) });
    expect(counts).toEqual({ total: 100, running: 100 });
    expect(fake.count("poll") - before).toBe(2);
  },
);

describe.each(BOTH_SERVERS)("$name", (setup) => {
  test("fits fifty finished jobs in 14,000 bytes, without a request upstream", async () => {
    const { fake, generate, call } = await open(setup);
    const jobs = await Promise.all(numbered(50).map((prompt) => generate({ prompt, wait_seconds: 45 })));
    const before = fake.count();
    const { data, raw } = await call("get_tasks_batch", { task_ids: jobs.map(({ task_id }) => task_id) });

    expect(data.counts).toEqual({ total: 50, succeeded: 50 });
    expect(fake.count()).toBe(before);
    expect(Buffer.byteLength(JSON.stringify({ jsonrpc: "2.0", id: 100, result: raw }))).toBeLessThanOrEqual(
      14_000,
    );
  });

  test("explains an id that nobody knows, and refuses more than 1,000", async () => {
    const { call, fails } = await open(setup);
    expect(await call("get_task", { task_id: "12345" })).toMatchObject({
      data: { not_found: ["12345"] },
      text: expect.stringContaining("Not found"),
    });
    expect(await fails("get_tasks_batch", { task_ids: numbered(1_001) })).toContain("1000");
  });
});
