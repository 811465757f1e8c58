import { readFileSync } from "node:fs";
import { localDate, readPeriod } from "@longhaul/contracts";
import { startOpenRouter } from "@longhaul/fakes/openrouter";
import { cellText, openSheet } from "@longhaul/sheets";
import { describe, expect, test } from "vitest";
import { APP } from "./harness.ts";
import { ask, draw, IMAGE, rowsOf, TEXT, VIDEO, withTables } from "./table-harness.ts";

const SHOP = {
  rows: [
    { sku: "MUG-01", thing: "a red mug" },
    { sku: "CAP-02", thing: "a forbidden cap" },
  ],
  key: "sku",
  steps: [draw("photo", "Draw {{thing}}"), ask("caption", "Caption {{thing}}")],
};

async function withHistory() {
  const override = ({ prompt }) => (prompt.startsWith("Draw a forbidden") ? "blocked" : undefined);
  const tables = await withTables({}, { override });
  const { server, run } = tables;
  const shop = await run({ ...SHOP, project: "Shop" });
  const film = { model: VIDEO, input: { prompt: "=A kite, at dusk" }, project: "film", waitSeconds: 45 };
  const { job: kite } = await server.ok("submit_job", film);
  const { job: loose } = await server.ok("submit_job", { model: TEXT, input: { prompt: "Say hello" } });
  const find = async (args) => (await server.ok("list_jobs", args)).items.map(({ id }) => id);
  return { ...tables, shop, kite, loose, film, find };
}

test("finds a batch by a row's key, file, prompt, model or failure, and names the row", async () => {
  const { sandbox, server, shop, kite, find } = await withHistory();
  for (const text of ["mug-01", "MUG-01.png", "caption a red", IMAGE])
    expect(await find({ text })).toEqual([shop.id]);
  expect(await find({ state: "failed" })).toEqual([shop.id]);

  const { text, data } = await server.call("list_jobs", { text: "MUG-01.png" });
  const file = expect.stringMatching(/MUG-01\.png$/);
  expect(data.items[0].matches).toMatchObject([{ row: 1, key: "MUG-01", files: [file] }]);
  expect(text).toMatch(/Found in: Row 1 "MUG-01".*MUG-01\.png/);
  expect((await server.call("list_jobs", { text: "kite" })).text).toContain(`${VIDEO} project "film"`);

  const { stdout } = await sandbox.run(APP, ["list", "--text", "mug-01.png", "--project", "shop"]);
  expect(stdout).toMatch(/MODEL.*gemini-3.*Found in: Row 1/s);
  expect(stdout).not.toContain(kite.id);
});

test("names the projects where one that is asked for has no spending", async () => {
  const { server } = await withHistory();
  expect((await server.call("get_spending", { project: "sho" })).text).toContain('include "film", "shop".');
});

test("lists by project and by dates, both ends included", async () => {
  const { server, shop, kite, loose, find } = await withHistory();
  const [yesterday, tomorrow] = [-1, 1].map((days) => localDate(Date.now() + days * 86_400_000));
  expect(await find({ project: " SHOP" })).toEqual([shop.id]);
  expect(await find({ since: yesterday, until: localDate(Date.now()) })).toEqual([
    loose.id,
    kite.id,
    shop.id,
  ]);
  expect(await find({ since: tomorrow })).toEqual([]);
  expect(await find({ until: "2020" })).toEqual([]);
  expect(await server.fails("list_jobs", { since: "03/04/2026" })).toContain("Write the year first");
});

test("totals a project with its rows and retries, and groups the total", async () => {
  const { server, gemini, minimax, shop, retry } = await withHistory();
  gemini.options.override = undefined;
  const { cost } = await retry(shop.id);
  const spending = (args) => server.ok("get_spending", args);
  const named = async (groupBy) => (await spending({ groupBy })).groups.map(({ name, jobs }) => [name, jobs]);

  expect(await spending({ project: "shop" })).toMatchObject({ usd: cost.usd, jobs: 5 });
  expect(await named("project")).toEqual([
    ["film", 1],
    ["shop", 5],
    ["", 1],
  ]);
  expect(await named("model")).toEqual([
    [VIDEO, 1],
    [IMAGE, 3],
    [TEXT, 3],
  ]);
  expect(await named("provider")).toEqual([
    ["minimax", minimax.charges.length],
    ["gemini", 6],
  ]);
  expect((await named("day")).at(0)[0]).toBe(localDate(Date.now()));
  expect(await spending({ until: "2020-02" })).toMatchObject({ usd: 0, jobs: 0 });
  expect(await server.fails("get_spending", { hours: 1, since: "2026" })).toContain("either hours");
});

test("a repeat under another project buys nothing, and says where it stays", async () => {
  const { server, minimax, film } = await withHistory();
  expect(await server.ok("submit_job", { ...film, project: "advert" })).toMatchObject({
    repeated: true,
    job: { project: "film" },
    notices: expect.arrayContaining([expect.stringContaining('in the project "film"')]),
  });
  expect(minimax.charges).toHaveLength(1);
});

test("every server files its main tools' work under a project", async () => {
  const { sandbox, server } = await withTables();
  const inputFile = await sandbox.write("things.csv", "prompt\na cat\nan owl\n");
  const project = "zoo";
  for (const [app, tool, args] of [
    ["mcp-hailuo", "hailuo_generate_video", { prompt: "A cat" }],
    ["mcp-hailuo", "hailuo_generate_videos", { input_file: inputFile }],
    ["mcp-imagen-batch", "generate_image", { prompt: "A cat" }],
    ["mcp-imagen-batch", "start_image_batch", { input_file: inputFile, economy: true }],
    ["mcp-gemini-batch", "batch_process", { inputFile }],
  ])
    await (await sandbox.start(app)).ok(tool, { ...args, project });
  expect((await server.ok("get_spending", { groupBy: "project" })).groups).toMatchObject([
    { name: project, jobs: 6 },
  ]);
  expect((await server.ok("list_jobs", { text: "an owl" })).items).toMatchObject([
    { server: "mcp-imagen-batch" },
    { server: "mcp-hailuo" },
  ]);
});

test("exports a row for each purchase, which add up to the spending, with text kept as text", async () => {
  const { sandbox, server, shop } = await withHistory();
  const exported = async (...flags) => {
    const { stdout } = await sandbox.run(APP, ["export", ...flags]);
    const sheet = await openSheet(await sandbox.write("export.csv", stdout));
    const rows = [];
    for await (const { cells } of sheet.rows())
      rows.push(Object.fromEntries(sheet.columns.map((name, at) => [name, cellText(cells[at])])));
    return { stdout, rows };
  };
  const { stdout, rows } = await exported();
  const { usd, jobs } = await server.ok("get_spending");
  expect(rows).toHaveLength(jobs);
  expect(rows.reduce((sum, row) => sum + Number(row.usd), 0)).toBeCloseTo(usd, 6);
  expect(stdout).toContain(`"'=A kite, at dusk"`);
  expect((await exported("--project", "shop", "--since", "2020")).rows).toContainEqual(
    expect.objectContaining({
      project: "Shop",
      group: shop.id,
      key: "MUG-01",
      step: "photo",
      provider: "gemini",
      model: IMAGE,
    }),
  );
  expect((await sandbox.run(APP, ["export", "--until", "2020"])).stdout.trim().split("\n")).toHaveLength(1);
  expect(await sandbox.run(APP, ["export", "--since", "soon"])).toMatchObject({ code: 1, stdout: "" });
});

describe("a status gives the whole request", () => {
  const requestOf = async (server, id) =>
    (await server.ok("check_jobs", { ids: [id], includeRequest: true })).items[0];

  test("of a job, with its seed and a copy of its input", async () => {
    const { sandbox, server, run } = await withTables();
    await sandbox.use(startOpenRouter());
    const [frame] = (await run({ rows: rowsOf("a kite"), steps: [draw("still", "{{thing}}")] })).files;
    const videos = await sandbox.start(APP);
    const prompt = `${"A long flight. ".repeat(50)}The end.`;
    const input = { prompt, first_frame: frame, seed: 42 };
    const { job } = await videos.ok("submit_job", { provider: "openrouter", model: "google/veo-3.1", input });

    const { request } = await requestOf(server, job.id);
    expect(request).toMatchObject({
      provider: "openrouter",
      model: "google/veo-3.1",
      input: { prompt, seed: 42 },
    });
    const [, copy] = /"copy":"(.*?)"/.exec(JSON.stringify(request));
    expect(readFileSync(copy)).toEqual(readFileSync(frame));
  });

  test("of a table, from which the same table is ordered again", async () => {
    const { server, gemini, run } = await withTables();
    const { id } = await run({ rows: rowsOf("a kite"), steps: [draw("still", "Draw {{thing}}")] });
    const { inputFile, ...order } = (await requestOf(server, id)).request.order;
    const rows = JSON.parse(readFileSync(inputFile.copy, "utf8"));
    expect(await run({ ...order, rows })).toMatchObject({ id });
    expect(gemini.charges).toHaveLength(1);
  });

  test("in a file, if it is too long for a reply", async () => {
    const { sandbox } = await withTables();
    const images = await sandbox.start("mcp-imagen-batch");
    const prompts = ["a", "b"].map((letter) => letter.repeat(6_000));
    const { session_id } = await images.ok("start_image_batch", { prompts });
    const { job } = await images.ok("get_batch_status", { session_id, include_request: true });
    const { requests } = JSON.parse(readFileSync(job.request_file, "utf8"));
    expect(requests.map(({ input }) => input.prompt)).toEqual(prompts);
  });
});

test.each([
  ["2026", new Date(2026, 0), new Date(2027, 0)],
  ["2026-12", new Date(2026, 11), new Date(2027, 0)],
  [" 2026/3/29 ", new Date(2026, 2, 29), new Date(2026, 2, 30)],
  ["2026-03-29 18:00", new Date(2026, 2, 29, 18), new Date(2026, 2, 29, 18, 0, 0, 1)],
  ["2026-03-29T18:00:00+02:00", new Date("2026-03-29T16:00Z"), new Date("2026-03-29T16:00:00.001Z")],
])("reads %j as a period", (typed, since, until) => {
  expect(readPeriod({ since: typed, until: typed })).toEqual({ since: +since, until: +until });
});

test.each(["2026-02-30", "2026-13", "2026-02-30T10:00", "2026-03-01T25:00", "03/04/2026", "last week"])(
  "refuses the date %j",
  (since) => expect(() => readPeriod({ since })).toThrow("is not a date"),
);
