import { startMinimax } from "@longhaul/fakes/minimax";
import { startReplicate } from "@longhaul/fakes/replicate";
import type { JobsResult } from "@longhaul/formatters";
import { testSandbox } from "@longhaul/testing/suite";
import { expect, test } from "vitest";
import { APP, type Started, statusOf, VIDEO, withFake, withSats4Ai } from "./harness.ts";

const sketch = (prompt: string, more = {}) => ({ model: "demo/sketch", input: { prompt }, ...more });

test("five processes racing for a $10 cap admit exactly the jobs that fit", async () => {
  const sandbox = await testSandbox({ LONGHAUL_DAILY_BUDGET_USD: "10" });
  const fake = await sandbox.use(startReplicate());
  const servers = await Promise.all(Array.from({ length: 5 }, () => sandbox.start(APP)));
  const answers = await Promise.all(
    servers.flatMap((server, index) =>
      [1, 2, 3, 4].map((n) => server.call("submit_job", sketch(`Kite ${index}.${n}`, { maxCostUsd: 1.25 }))),
    ),
  );

  expect(answers.filter(({ isError }) => !isError)).toHaveLength(8);
  for (const { text } of answers.filter(({ isError }) => isError))
    expect(text).toContain("would pass the cap of $10.00");
  await expect.poll(() => servers[0]?.ok("list_jobs")).toMatchObject({ counts: { succeeded: 8, total: 8 } });
  expect(fake.charges).toHaveLength(8);
  expect(await servers[4]?.ok("get_spending")).toMatchObject({ usd: 10, capUsd: 10, remainingUsd: 0 });
});

test("holds unpriced work to a budget set in a terminal, and leaves sats outside it", async () => {
  const { sandbox, server: first } = await withSats4Ai();
  await first.leave();
  const fake = await sandbox.use(startReplicate());
  const server = await sandbox.start(APP, { env: { LONGHAUL_DAILY_BUDGET_USD: "3" } });
  expect(await sandbox.run(APP, ["budget", "$1"])).toMatchObject({
    stdout: expect.stringContaining("The cap is $1.00"),
    stderr: expect.stringContaining("The budget is set to $1.00"),
  });

  expect(await server.fails("submit_job", sketch("A kite"))).toMatch(/unknown price.*maxCostUsd/);
  expect(await server.fails("submit_job", sketch("A kite", { maxCostUsd: 2 }))).toContain("cap of $1.00");
  expect(fake.charges).toEqual([]);
  expect(await server.ok("generate_video", VIDEO)).toHaveProperty("invoice");

  for (const typed of ["1,50", "ten", "1e3", "1 000"])
    expect(await sandbox.run(APP, ["budget", typed])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("is not a budget"),
    });
  expect(await server.ok("get_spending")).toMatchObject({ capUsd: 1, sats: 0, usd: 0 });
  await sandbox.run(APP, ["budget", "100"]);
  expect(await server.ok("get_spending")).toMatchObject({ capUsd: 3 });
  expect(JSON.parse((await sandbox.run(APP, ["budget", "off", "--json"])).stdout)).not.toHaveProperty(
    "capUsd",
  );
});

test("shows another server's job from the ledger, with the key that it needs", async () => {
  const sandbox = await testSandbox();
  await sandbox.use(startMinimax({ renderMs: Infinity }));
  const hailuo = await sandbox.start("mcp-hailuo");
  const { job } = await hailuo.ok<Started>("hailuo_generate_video", { prompt: "A kite" });
  await hailuo.leave();

  const keyless = await sandbox.start(APP, { env: { MINIMAX_API_KEY: undefined } });
  expect(await statusOf(keyless, job.id)).toMatchObject({
    state: "running",
    note: expect.stringContaining("MINIMAX_API_KEY"),
  });
  expect(await keyless.ok("list_jobs", { server: "Hailuo" })).toMatchObject({
    items: [{ id: job.id, server: "mcp-hailuo" }],
  });
  expect(await keyless.ok("get_spending")).toMatchObject({
    usd: job.cost?.usd,
    rows: [{ server: "mcp-hailuo" }],
  });
  expect(await sandbox.run(APP, ["worker", "--until-done"], { MINIMAX_API_KEY: undefined })).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("MINIMAX_API_KEY"),
  });
});

test("filters and pages the list, and checks what is unfinished when given no ids", async () => {
  const { fake, server } = await withFake(startReplicate());
  const done = await server.ok<Started>("submit_job", sketch("A red kite", { waitSeconds: 45 }));
  expect(await server.ok("check_jobs")).toMatchObject({ items: [] });
  fake.tasks.renderMs = Infinity;
  const open = await server.ok<Started>("submit_job", sketch("A canoe"));
  const idsOf = async (tool: string, args = {}) =>
    (await server.ok<JobsResult>(tool, args)).items.map(({ id }) => id);

  expect(await idsOf("check_jobs")).toEqual([open.job.id]);
  expect(await idsOf("list_jobs", { text: "RED" })).toEqual([done.job.id]);
  expect(await idsOf("list_jobs", { state: "running", maxAgeHours: 1 })).toEqual([open.job.id]);
  expect(await idsOf("list_jobs", { maxAgeHours: 0 })).toEqual([]);
  const { cursor } = await server.ok<JobsResult>("list_jobs", { limit: 1 });
  expect(await idsOf("list_jobs", { limit: 1, cursor })).toEqual([done.job.id]);
  expect(await server.fails("list_jobs", { server: "hailou" })).toContain("mcp-hailuo");
  expect(
    await server.ok("check_jobs", {
      ids: [done.job.id, "nobody", open.job.id],
      waitSeconds: 45,
      until: "any",
    }),
  ).toMatchObject({
    counts: { succeeded: 1, running: 1 },
    not_found: ["nobody"],
  });
});

test("serves only the chosen toolsets", async () => {
  const server = await (await testSandbox()).start(APP, { args: ["--toolsets", "desk"] });
  expect((await server.client.listTools()).tools.map(({ name }) => name)).toEqual([
    "check_jobs",
    "list_jobs",
    "cancel_job",
    "retry_job",
    "get_spending",
  ]);
});

test("serves check_jobs with the models toolset, whose replies point to it", async () => {
  const server = await (await testSandbox()).start(APP, { args: ["--toolsets", "models"] });
  expect((await server.client.listTools()).tools.map(({ name }) => name)).toEqual([
    "run_table",
    "submit_job",
    "find_models",
    "describe_model",
    "check_jobs",
  ]);
});
