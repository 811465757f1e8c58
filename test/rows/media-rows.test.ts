import { readFile, rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import { sampleImage } from "@longhaul/fakes";
import { describe, expect, test } from "vitest";
import { filesIn, images, lines, namesIn, prompts, range, readTable, rowsBought, videos } from "./support.ts";

const EDIT = {
  prompt: "Put it on a white background",
  key: "sku",
  per_row: { reference_images: "{{photo}}" },
};

async function catalogue(sandbox, numbers) {
  for (const number of numbers)
    await sandbox.write(`shop/photos/${number}.png`, sampleImage(`photo ${number}`));
  return lines(
    "sku,photo",
    numbers.map((number) => `SKU-${number},photos/${number}.png`),
  );
}

const sent = (fake) => fake.requests.filter(({ route }) => route === "submit").map(({ body }) => body);

describe("a table of images", () => {
  test.for([{ economy: false }, { economy: true }])(
    "edits each row's photo, names it by key, and later buys only new rows: %o",
    async (mode) => {
      const { sandbox, fake, run } = await images();
      const first = await run(await catalogue(sandbox, range(12)), { ...EDIT, ...mode });
      expect(await namesIn(first.job.results_table)).toEqual(range(12).map((number) => `SKU-${number}.png`));

      // The second order travels the other way, which is no part of a row's key.
      const second = await run(await catalogue(sandbox, range(15).reverse()), {
        ...EDIT,
        economy: !mode.economy,
      });
      expect(second.rows).toEqual({ to_buy: 3, reused: 12, skipped: 0, blocked: 0 });
      expect(rowsBought(fake)).toBe(15);
      const table = await readTable(second.job.results_table);
      expect(table.map(({ sku, files, state, cost }) => [sku, files, state, cost === "0"])).toEqual(
        range(15)
          .reverse()
          .map((number) => [`SKU-${number}`, `SKU-${number}.png`, "succeeded", number <= 12]),
      );
      expect((await filesIn(second.job.results_table)).slice(3).reverse()).toEqual(
        await filesIn(first.job.results_table),
      );
      expect(second.job.files).not.toContain(second.job.results_table);
    },
  );

  test("sends each row's own photo, and knows it by its content", async () => {
    const { sandbox, fake, run } = await images();
    const table = await catalogue(sandbox, [1, 2]);
    await run(table, EDIT);
    const photos = sent(fake).map(
      ({ contents }) => contents[0].parts.find(({ inlineData }) => inlineData).inlineData.data,
    );
    expect(photos).toEqual(
      [1, 2].map((number) => Buffer.from(sampleImage(`photo ${number}`)).toString("base64")),
    );
    await sandbox.write("shop/photos/2.png", sampleImage("retouched"));
    expect((await run(table, EDIT)).rows).toMatchObject({ to_buy: 1, reused: 1 });
  });

  test("buys a row again once its result has been deleted everywhere", async () => {
    const { fake, run } = await images();
    const first = await run(prompts([1, 2]));
    await rm(first.items[0].files[0]);
    expect((await run(prompts([1, 2, 3]))).rows).toMatchObject({ to_buy: 2, reused: 1 });
    await rm(first.folder, { recursive: true });
    expect((await run(prompts([2, 1]))).rows).toMatchObject({ to_buy: 0, reused: 2 });
    expect(rowsBought(fake)).toBe(4);
  });

  test("is a repeat when nothing has changed, and a new table after an edit to an unused cell", async () => {
    const { fake, run } = await images();
    const sheet = (note) => lines("prompt,note", `a kite,${note}`, ",no prompt");
    const first = await run(sheet("old"));
    expect(await run(sheet("old"))).toMatchObject({ session_id: first.session_id, repeated: true });
    const edited = await run(sheet("new"));
    expect(await readTable(edited.job.results_table)).toMatchObject([
      { note: "new", state: "succeeded" },
      { state: "skipped", files: "" },
    ]);
    expect(await run(sheet("new"))).toMatchObject({ session_id: edited.session_id, repeated: true });
    expect(rowsBought(fake)).toBe(1);
    await run(sheet("new"), { reuse: false });
    await run(sheet("new"), { take: 2 });
    expect(rowsBought(fake)).toBe(3);
  });

  test("reuses nothing for typed prompts", async () => {
    const { fake, server, wait, run } = await images();
    await run(prompts([1]));
    for (const typed of [
      ["row 1", "row 2"],
      ["row 1", "row 3"],
    ])
      await wait(await server.ok("start_image_batch", { prompts: typed }));
    expect(rowsBought(fake)).toBe(5);
  });

  test.for(["shop/photos", "shop/**/*.PNG"])("has a row for each file of %s", async (pattern) => {
    const { sandbox, server, wait } = await images();
    await catalogue(sandbox, [10, 2]);
    for (const hidden of [".hidden.png", "Thumbs.db"]) await sandbox.write(`shop/photos/${hidden}`, "junk");
    const per_row = { reference_images: ["{{file}}"], file_name: "{{name}}-white" };
    const args = { input_file: join(sandbox.root, pattern), prompt: EDIT.prompt, per_row };
    const { job } = await wait(await server.ok("start_image_batch", args));
    expect(await namesIn(job.results_table)).toEqual(["2-white.png", "10-white.png"]);
  });

  test("names files by the words that tell its rows apart", async () => {
    const { run } = await images();
    const { job } = await run(lines("colour,item", "red,mug", "blue,kettle"), {
      prompt: "A studio photograph, softly lit, of a {{colour}} {{item}}",
    });
    expect(await namesIn(job.results_table)).toEqual(["1-red-mug.png", "2-blue-kettle.png"]);
  });

  test("keeps a key that looks like a path or a formula as text", async () => {
    const { run } = await images();
    const { folder, items, job, notices } = await run(
      lines("sku,prompt", "../../up,a kite", "=1+1,a canoe"),
      {
        key: "sku",
      },
    );
    expect(notices).toContainEqual(expect.stringContaining("has an apostrophe added"));
    expect(items.map(({ files }) => dirname(files[0]))).toEqual([folder, folder]);
    expect(await readFile(job.results_table, "utf8")).not.toMatch(/(^|,)=/m);
  });

  test("is refused, with the row and the column, before anything is bought", async () => {
    const { sandbox, fake, server } = await images();
    const table = await catalogue(sandbox, [1, 2]);
    const refusal = async (content, args = EDIT) =>
      server.fails("start_image_batch", {
        input_file: await sandbox.write("shop/products.csv", content),
        ...args,
      });
    expect(await refusal(`${table}SKU-3,photos/gone.png\n`)).toMatch(
      /Row 4 \(SKU-3\), column "photo": .*gone.png does not exist/,
    );
    expect(await refusal(`${table}sku-1,photos/2.png\n`)).toContain(
      'Rows 2 and 4 would both be named "sku-1"',
    );
    expect(await refusal(table, { per_row: { colour: "{{sku}}" } })).toMatch(/no argument colour.*file_name/);
    expect(await refusal(table, { per_row: { size: "{{size}}" } })).toContain('There is no column "size"');
    expect(await refusal(table, { prompt: EDIT.prompt })).toContain('per_row {"reference_images"');
    expect(fake.count("submit")).toBe(0);
  });

  test("redoes a named row beside its old file, and keeps the old one as the result if that fails", async () => {
    const { fake, run, retry } = await images();
    const batch = await run(lines("sku,prompt", "A,a kite", "B,a canoe"), { key: "sku" });
    const redone = await retry(batch, { rows: ["B"] });
    expect(await namesIn(redone.job.results_table)).toEqual(["A.png", "B (2).png"]);
    expect(await readFile(join(batch.folder, "B.png"))).not.toHaveLength(0);
    expect(await retry(batch, { rows: ["B"] })).toMatchObject({ repeated: true, retried_count: 0 });

    fake.options.override = () => "blocked";
    const failed = await retry(batch, { rows: [1] });
    expect((await readTable(failed.job.results_table))[0]).toMatchObject({
      files: "A.png",
      state: "succeeded",
      error: expect.stringContaining("Not redone"),
    });
    expect(rowsBought(fake)).toBe(4);
  });

  test("hands its results table to a video tool", async () => {
    const { sandbox, run } = await images({ imageScale: 0.5 });
    const stills = await run(
      lines("shot,prompt,action", "s1,a harbour,boats leave", "s2,a hill,clouds pass"),
      { key: "shot" },
    );
    const { fake, server, wait } = await videos();
    const args = {
      input_file: stills.job.results_table,
      prompt: "{{action}}",
      key: "shot",
      per_row: { first_image_url: "{{files}}" },
    };
    const { job } = await wait(await server.ok("hailuo_generate_videos", args));
    expect(await readTable(job.results_table)).toMatchObject([
      { files: "s1.png", files_2: "s1.mp4" },
      { files: "s2.png", files_2: "s2.mp4" },
    ]);
    expect(JSON.stringify(sent(fake)[0])).toContain(
      (await filesIn(stills.job.results_table))[0].toString("base64").slice(0, 200),
    );
    expect(await sandbox.files()).toContain(stills.job.results_table);
  });
});

describe("a table of videos", () => {
  test("skips the rows of a results table that have no file", async () => {
    const { run } = await images({
      imageScale: 0.5,
      override: ({ prompt }) => (prompt === "row 1" ? "blocked" : undefined),
    });
    const input_file = (await run(prompts([1, 2]))).job.results_table;
    const { fake, server, wait } = await videos();
    const unbound = await server.ok("hailuo_generate_videos", { input_file, dry_run: true });
    expect(unbound.notices).toContainEqual(expect.stringContaining('{"first_image_url":"{{files}}"}'));

    const started = await server.ok("hailuo_generate_videos", {
      input_file,
      per_row: { first_image_url: "{{files}}" },
    });
    expect(started.rows).toMatchObject({ to_buy: 1, skipped: 1 });
    expect(await readTable((await wait(started)).job.results_table)).toMatchObject([
      { state_2: "skipped", error_2: expect.stringContaining("no file") },
      { state_2: "succeeded" },
    ]);
    expect(fake.charges.map(({ prompt }) => prompt)).toEqual(["row 2"]);
  });

  test("is shown with its results when repeated after a retry that was refused", async () => {
    const { fake, server, start, run, wait } = await videos();
    fake.inject("submit", { kind: "no-credit" }, { skip: 1, times: Infinity });
    const { task_id } = await run(prompts([1, 2]));
    await server.fails("hailuo_retry_task", { task_id });
    await wait({ task_id });
    expect(await start(prompts([1, 2]))).toMatchObject({
      repeated: true,
      state: "partial",
      next: expect.stringContaining("hailuo_retry_task"),
    });
  });

  test("says which rows a retry would buy, where a key looks like a number", async () => {
    const { run, retry } = await videos();
    const group = await run(lines("shot,prompt", "1A,a harbour", "1,a hill"), { key: "shot" });
    expect((await retry(group, { rows: [1], dry_run: true })).notices).toEqual([
      'The rows: row 2 "1" (a hill).',
    ]);
  });

  test("quotes a cell that is no value of its argument", async () => {
    const { start } = await videos();
    await expect(
      start(lines("prompt,length", "a hill,5s"), { per_row: { duration: "{{length}}" } }),
    ).rejects.toThrow('Row 2, column "length": "5s" is no duration');
  });

  const SHOTS = lines("scene,duration,photo", "a harbour,8,stills/1.png", "a hill,,stills/2.png");

  test("gives a cell the argument's type, and leaves a blank one to the call's own", async () => {
    const { fake, start, wait } = await videos();
    const started = await start(SHOTS, {
      prompt: "{{scene}}",
      duration: 6,
      per_row: { duration: "{{duration}}" },
    });
    await wait(started);
    expect(sent(fake).map(({ duration }) => duration)).toEqual([8, 6]);
    expect(started.notices).toContainEqual(
      expect.stringContaining('"duration" is blank in 1 row (first: row 3)'),
    );
  });

  test("says in its quote which argument would use an unused column, or a column of paths", async () => {
    const { start } = await videos();
    const { notices } = await start(SHOTS, { prompt: "{{scene}} like {{photo}}", dry_run: true });
    expect(notices).toEqual([
      expect.stringContaining('per_row {"first_image_url":"{{photo}}"}'),
      expect.stringContaining('per_row {"duration":"{{duration}}"}'),
      expect.stringContaining("The header is row 1"),
    ]);
  });

  test("names the rows that failed when credit ran out, and one retry buys just those", async () => {
    const { fake, run, retry } = await videos();
    fake.inject("submit", { kind: "no-credit" }, { skip: 4, times: Infinity });
    const partial = await run(
      lines(
        "shot,prompt",
        range(6).map((number) => `s${number},row ${number}`),
      ),
      { key: "shot" },
    );
    const failed = partial.items.filter(({ state }) => state === "failed");
    expect(failed.map(({ key }) => key)).toEqual(failed.map(({ row }) => `s${row}`));
    expect(failed).toHaveLength(2);
    expect(partial.next).toContain("hailuo_retry_task");

    fake.clearFaults();
    const mended = await retry(partial);
    expect(mended).toMatchObject({ state: "succeeded", retried_count: 2 });
    expect(await namesIn(mended.job.results_table)).toEqual(range(6).map((number) => `s${number}.mp4`));
    expect(fake.charges.map(({ prompt }) => prompt).sort()).toEqual(
      range(6).map((number) => `row ${number}`),
    );
  });

  test("that is cancelled is no failure, and can be retried from mcp-jobs", async () => {
    const { sandbox, fake, server, start } = await videos({}, { LONGHAUL_RECEIPT_MS: "50" });
    fake.inject("submit", { kind: "throttle" }, { times: Infinity });
    const { task_id } = await start(prompts(range(3)));
    await server.ok("hailuo_cancel_task", { task_id });
    const { job } = await server.ok("hailuo_get_task", { task_id, wait_seconds: 45 });
    expect(job).toMatchObject({ state: "cancelled", counts: { cancelled: 3, failed: 0 } });
    expect((await server.ok("hailuo_list_tasks", { state: "failed" })).items).toEqual([]);

    fake.clearFaults();
    const retried = await (await sandbox.start("mcp-jobs")).ok("retry_job", { id: task_id, waitSeconds: 45 });
    expect(retried).toMatchObject({ retriedCount: 3, job: { state: "succeeded" } });
    expect(fake.charges).toHaveLength(3);
  });

  test("that failed unbilled and was ordered again is not bought a second time by its own retry", async () => {
    const { fake, server, wait, retry } = await videos();
    fake.inject("submit", { kind: "no-credit" });
    const args = { prompts: ["a kite", "a canoe"] };
    const [task_id] = /lh_\w+/.exec(await server.fails("hailuo_generate_videos", args));
    await wait(await server.ok("hailuo_generate_videos", args));
    expect(await retry({ task_id })).toMatchObject({ state: "succeeded", retried_count: 0 });
    expect(fake.charges).toHaveLength(2);
  });
});
