import { readFileSync, rmSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { sampleImage } from "@longhaul/fakes";
import { answerFor, jsonAnswerFor } from "@longhaul/fakes/gemini";
import { expect, test } from "vitest";
import { APP } from "./harness.ts";
import { ask, draw, fileIn, numbered, resultsOf, rowsOf, VIDEO, withTables } from "./table-harness.ts";

const STEPS = [draw("still", "Draw {{thing}}"), ask("caption", "Caption {{thing}}", { attach: "{{still}}" })];
const prompts = ({ charges }) => charges.map(({ prompt }) => prompt);

test("each step adds a column, and gets the very file that the step before made for its row", async () => {
  const attached = new Map();
  const override = ({ prompt, files }) => void attached.set(prompt, files[0]?.bytes);
  const { sandbox, gemini, run } = await withTables({}, { override });
  const inputFile = await sandbox.write("things.csv", "SKU;Thing\nA-1;a kite\n\nB/2;a mug\n");
  const job = await run({ inputFile, key: "sku", steps: STEPS });

  expect(job).toMatchObject({
    state: "succeeded",
    steps: { still: { succeeded: 2 }, caption: { succeeded: 2 } },
  });
  const rows = await resultsOf(job);
  expect(rows).toMatchObject([
    {
      SKU: "A-1",
      still: "still/A-1.png",
      caption: answerFor("Caption a kite"),
      state: "succeeded",
      error: "",
    },
    { SKU: "B/2", still: "still/B_2.png", caption: answerFor("Caption a mug"), state: "succeeded" },
  ]);
  for (const row of rows) expect(attached.get(`Caption ${row.Thing}`)).toEqual(fileIn(job, row.still));
  expect(Number(rows[0].cost) + Number(rows[1].cost)).toBeCloseTo(job.cost.usd, 5);
  expect(gemini.charges).toHaveLength(4);
});

test("a step runs for a row as soon as that row is ready, and the results table keeps up", async () => {
  const { minimax, gemini, run, status } = await withTables();
  minimax.tasks.renderMs = Infinity;
  const clip = { name: "clip", model: VIDEO, input: { prompt: "{{thing}}" } };
  const steps = [clip, { name: "frame", model: "last-frame", input: { video: "{{clip}}" } }];
  const { id } = await run({
    rows: rowsOf("slow", "quick"),
    steps: [...steps, ask("caption", "Caption {{thing}}", { attach: "{{frame}}" })],
    waitSeconds: 0,
  });
  await expect.poll(() => minimax.charges).toHaveLength(2);
  minimax.tasks.finish(minimax.charges.find(({ prompt }) => prompt === "quick").id);

  await expect.poll(async () => (await status(id)).results_table).toBeDefined();
  await expect
    .poll(async () => resultsOf(await status(id)))
    .toMatchObject([
      { state: "pending", caption: "" },
      { state: "succeeded", caption: answerFor("Caption quick") },
    ]);
  expect(prompts(gemini)).toEqual(["Caption quick"]);
  minimax.tasks.finish();
  expect(await status(id, 45)).toMatchObject({ state: "succeeded" });
});

test("a schema's fields are columns, and take the type of the input that they fill", async () => {
  const { minimax, run } = await withTables();
  const schema = {
    type: "object",
    properties: { shot: { type: "string" }, seconds: { type: "integer", minimum: 5, maximum: 9 } },
    required: ["shot", "seconds"],
  };
  const clip = {
    name: "clip",
    model: VIDEO,
    input: { prompt: "{{plan.shot}}", duration: "{{Plan.Seconds}}" },
  };
  const job = await run({ rows: rowsOf("a kite"), steps: [clip, ask("plan", "Plan {{thing}}", { schema })] });

  const { shot, seconds } = jsonAnswerFor("Plan a kite", schema);
  expect(await resultsOf(job)).toMatchObject([{ "plan.shot": shot, "plan.seconds": String(seconds) }]);
  expect(minimax.tasks.all().map(({ order }) => order)).toMatchObject([{ prompt: shot, duration: seconds }]);
});

test("previous is the row above, and is left out in the first row", async () => {
  const { gemini, run } = await withTables();
  await run({ rows: rowsOf("one", "two"), steps: [ask("story", "After {{previous.story}}: {{thing}}")] });
  expect(prompts(gemini)).toEqual(["After : one", `After ${answerFor("After : one")}: two`]);
});

test("a blank main input skips its cell, and leaves its result out of the next step", async () => {
  const { gemini, run } = await withTables();
  const rows = [{ thing: "a kite", look: "red" }, { thing: "a mug" }];
  const job = await run({
    rows,
    steps: [draw("style", "{{look}}"), draw("still", "{{thing}}", { reference_images: ["{{style}}"] })],
  });
  expect(await resultsOf(job)).toMatchObject([
    { style: expect.stringMatching(/png$/) },
    { style: "", state: "succeeded" },
  ]);
  expect(prompts(gemini).sort()).toEqual(["a kite", "a mug", "red"]);
});

test("running it again buys only what changed, and what follows from that", async () => {
  const { gemini, server, run } = await withTables();
  const first = await run({ rows: rowsOf("a kite", "a mug", "a hat"), steps: STEPS });
  const edited = {
    rows: rowsOf("a hat", "a cup", "a kite"),
    steps: [...STEPS, ask("short", "Shorten {{caption}}")],
  };
  const { quote, rows } = await server.ok("run_table", { ...edited, dryRun: true });
  expect(rows).toMatchObject({ to_buy: 5, reused: 4 });
  expect(quote.steps).toMatchObject([
    { name: "still", to_buy: 1, reused: 2 },
    { name: "caption", to_buy: 1, reused: 2 },
    { name: "short", to_buy: 3, reused: 0 },
  ]);
  expect(quote.steps.reduce((usd, step) => usd + step.usd, 0)).toBeCloseTo(quote.cost.usd, 6);
  expect(gemini.charges).toHaveLength(6);

  const second = await run(edited);
  expect(gemini.charges).toHaveLength(11);
  const [[kite], [, , again]] = [await resultsOf(first), await resultsOf(second)];
  expect(fileIn(second, again.still)).toEqual(fileIn(first, kite.still));

  // The second table's folder is whole by itself.
  rmSync(dirname(first.results_table), { recursive: true });
  expect(await run({ rows: rowsOf("a kite"), steps: STEPS })).toMatchObject({ state: "succeeded" });
  expect(await server.ok("run_table", edited)).toMatchObject({ repeated: true });
  expect(gemini.charges).toHaveLength(11);
});

test("identical rows and identical steps are purchases of their own, and reuse false buys afresh", async () => {
  const { gemini, run } = await withTables();
  const order = { rows: rowsOf("a kite", "a kite"), steps: [draw("a", "{{thing}}"), draw("b", "{{thing}}")] };
  await run(order);
  expect(gemini.charges).toHaveLength(4);
  await run({ ...order, reuse: false });
  await run({ ...order, take: 2 });
  expect(gemini.charges).toHaveLength(12);
});

test("two servers that run overlapping tables at once buy each cell once", async () => {
  const { sandbox, gemini, run } = await withTables();
  const other = await sandbox.start(APP);
  const [ours, { job: theirs }] = await Promise.all([
    run({ rows: numbered(12), steps: STEPS }),
    other.ok("run_table", { rows: numbered(15).reverse(), steps: STEPS, waitSeconds: 45 }),
  ]);
  expect([ours.state, theirs.state]).toEqual(["succeeded", "succeeded"]);
  expect(gemini.charges).toHaveLength(30);
});

test("an image that mcp-imagen-batch bought from a table is reused here", async () => {
  const { sandbox, gemini, run, status } = await withTables();
  const inputFile = await sandbox.write("things.csv", "thing\na kite\n");
  const images = await sandbox.start("mcp-imagen-batch");
  const { job } = await images.ok("start_image_batch", {
    input_file: inputFile,
    prompt: "Draw {{thing}}",
    model: STEPS[0].model,
  });
  await status(job.id, 45);
  expect(await run({ inputFile, steps: STEPS })).toMatchObject({ state: "succeeded" });
  expect(prompts(gemini)).toEqual(["Draw a kite", "Caption a kite"]);
});

test("paths start at the table, files are read as they were ordered, and outputFile is never overwritten", async () => {
  const attached = [];
  const { sandbox, gemini, run, status } = await withTables(
    {},
    { override: ({ files }) => void attached.push(files) },
  );
  const [photo, logo] = [sampleImage("photo"), sampleImage("logo")];
  await sandbox.write("shop/photos/mug.png", photo);
  await sandbox.write("shop/logo.png", logo);
  const inputFile = await sandbox.write("shop/list.csv", "sku\nmug\n");
  const outputFile = await sandbox.write("shop/done.xlsx", "The user's own");
  const first = gemini.inject("submit", { kind: "hold" });
  const steps = [
    ask("idea", "Style {{sku}}"),
    ask("check", "{{idea}}", { attach: ["photos/{{sku}}.png", "logo.png"] }),
  ];
  const running = run({ inputFile, outputFile, steps });
  await expect.poll(() => gemini.charges).toHaveLength(1);
  rmSync(join(sandbox.root, "shop/photos"), { recursive: true });
  first.clear();

  const job = await status((await running).id, 45);
  expect(attached.at(-1).map(({ bytes }) => bytes)).toEqual([Buffer.from(photo), Buffer.from(logo)]);
  expect(basename(job.results_table)).toBe("done (2).xlsx");
  expect(await resultsOf(job)).toMatchObject([{ sku: "mug", state: "succeeded" }]);
});

test("a folder is a table of its files", async () => {
  const { sandbox, run } = await withTables();
  await sandbox.write("photos/mug.png", sampleImage("mug"));
  const steps = [draw("edit", "On white", { reference_images: "{{file}}" })];
  const job = await run({
    inputFile: join(sandbox.root, "photos"),
    key: "name",
    outputFile: "edits.csv",
    steps,
  });
  const [{ edit }] = await resultsOf(job);
  expect(edit).toMatch(/^photos-\w+\/edit\/mug\.png$/);
  expect(fileIn(job, edit).length).toBeGreaterThan(0);
});

test("a model's answer never has a file read, and never becomes a formula", async () => {
  const { sandbox, gemini, server } = await withTables();
  const secret = await sandbox.write("secret.png", sampleImage("secret"));
  gemini.options.override = ({ prompt }) => ({ answer: prompt === "path" ? secret : "=1+1" });
  const steps = [ask("path", "{{thing}}"), ask("sum", "Add"), ask("look", "Look", { attach: "{{path}}" })];
  const { job, notices } = await server.ok("run_table", { rows: rowsOf("path"), steps, waitSeconds: 45 });
  expect(job.failures).toMatchObject([
    { error: expect.stringContaining("none of the files that the table names") },
  ]);
  expect(readFileSync(job.results_table, "utf8")).toContain(",'=1+1,");
  expect(notices).toContainEqual(expect.stringContaining("has an apostrophe added"));
  expect(gemini.charges).toHaveLength(2);
});

test("a refusal numbers its row as a status does, and says where the path was looked for", async () => {
  const { sandbox, server } = await withTables();
  const inputFile = await sandbox.write("shop/list.csv", "sku\nmug\n");
  const steps = [draw("edit", "On white", { reference_images: "{{sku}}.png" })];
  const text = await server.fails("run_table", { inputFile, key: "sku", steps });
  expect(text).toMatch(/Row 1 \(mug, line 2 of the file\).*shop.mug\.png does not exist/);
  expect(text).not.toContain(sandbox.output);
});

const join_ = (input) => ({ name: "film", provider: "local", model: "join", input });
test.each([
  ["an unknown column", [draw("a", "{{thnig}}")], /Step a: There is no column "thnig".*"thing"/],
  ["an unknown field", [ask("a", "{{thing}}"), ask("b", "{{a.title}}")], /Step b.*no column "a.title"/],
  ["a cycle", [ask("a", "{{b}}"), ask("b", "{{c}}"), ask("c", "{{a}} {{thing}}")], /a → b → c → a.*previous/],
  [
    "a batch that needs itself",
    [{ ...ask("a", "{{thing}} {{previous.a}}"), mode: "batch" }],
    /a → a.*every row/,
  ],
  [
    "a join that needs itself",
    [draw("a", "{{thing}}", { reference_images: "{{film}}" }), join_({ clips: "{{a}}" })],
    /wait for each other/,
  ],
  [
    "a join of pictures",
    [draw("a", "{{thing}}"), join_({ clips: "{{a}}" })],
    /Step film.*image\/png, where video or audio/,
  ],
  ["a name that is taken", [draw("Thing", "{{thing}}")], /name of a column/],
  [
    "a missing key",
    [STEPS[0], { name: "b", provider: "fal", model: "demo/x", input: {} }],
    /Step b.*FAL_KEY/,
  ],
  [
    "an impossible setting",
    [STEPS[0], { name: "b", model: VIDEO, input: { prompt: "x", duration: "{{seconds}}" } }],
    /Row 2, column "seconds": Step b.*duration/,
  ],
  [
    "a missing file",
    [draw("a", "x", { reference_images: "{{thing}}.png" })],
    /Row 1, column "thing".*a kite\.png/,
  ],
  ["a file in a prompt", [STEPS[0], ask("b", "Describe {{still}}")], /Step b.*takes no file/],
  ["a batch of images", [{ ...STEPS[0], mode: "batch" }], /Only a text step/],
])("%s is refused before anything is bought", async (_name, steps, message) => {
  const { gemini, minimax, server } = await withTables();
  const rows = [
    { thing: "a kite", seconds: 6 },
    { thing: "a mug", seconds: "soon" },
  ];
  expect(await server.fails("run_table", { rows, steps })).toMatch(message);
  expect([...gemini.charges, ...minimax.charges]).toEqual([]);
  expect((await server.ok("list_jobs", {})).items).toEqual([]);
});

test("a table past the limit on cells is refused, with the rows that would fit", async () => {
  const { server } = await withTables();
  const steps = ["a", "b", "c", "d"].map((name) => ask(name, "{{thing}}"));
  expect(await server.fails("run_table", { rows: numbered(5_001), steps })).toMatch(
    /with 4 steps is 5000 rows/,
  );
});
