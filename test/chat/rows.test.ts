import { readFile, rm } from "node:fs/promises";
import { basename } from "node:path";
import { expect, test } from "vitest";
import { CAPTION, CLIP, kites, refusing, SHOTS, STILL, savedIn, serve } from "./groups.ts";

async function images(args, options) {
  const served = await serve("mcp-imagen-batch", options);
  const { server, sandbox, read } = served;
  const input_file = args.csv && (await sandbox.write("rows.csv", args.csv));
  const { session_id: id } = await server.ok("start_image_batch", { ...args, csv: undefined, input_file });
  const status = await server.ok("get_batch_status", { session_id: id, wait_seconds: 45 });
  const [card] = (await read(`longhaul://cards/${id}`)).cards;
  return {
    ...served,
    id,
    status,
    card,
    rows: (path = "all/0") => read(`longhaul://jobs/${id}/rows/${path}`),
  };
}

const savedAt = async (path) => savedIn(await readFile(path, "utf8"));

test("a search names the matching row of a purchase that holds many", async () => {
  const { server } = await images({ prompts: ["a cat", "a dog", "an owl"], economy: true });
  const { text } = await server.call("list_image_batches", { text: "DOG" });
  expect(text.match(/Found in: .*/g)).toEqual([expect.stringMatching(/Row 2 .*"a dog".*dog\.png$/)]);
});

test.for([2, 51])(
  "every row of a table's page is captioned by the words that differ: %i rows",
  async (length) => {
    const { server } = await serve("mcp-jobs", { gemini: { imageScale: 0.02 } });
    const rows = Array.from({ length }, (_, at) => ({ scene: `scene${at}` }));
    const still = { ...STILL, input: { prompt: "A packshot in soft studio light, of {{scene}}" } };
    const { job } = await server.ok("run_table", {
      rows,
      steps: [still, CAPTION],
      maxCostUsd: 9,
      waitSeconds: 45,
    });
    const saved = await savedAt(job.results_page);
    expect(saved.rows.map(({ caption }) => caption)).toEqual(rows.map(({ scene }) => `…${scene}`));
  },
);

test("a card's files and errors name their rows, also where one purchase holds them all", async () => {
  const override = ({ prompt }) => (prompt === "a dog" ? "blocked" : undefined);
  const { card } = await images(
    { prompts: ["a cat", "a dog", "an owl"], economy: true },
    { gemini: { override } },
  );
  expect(
    card.files.map(({ name, kind, caption }) => (kind === "image" ? caption : `${name} ${kind}`)),
  ).toEqual(["index.html other", "manifest.json other", "Row 1: a cat", "Row 3: an owl"]);
  expect(card.errors).toEqual([expect.stringMatching(/^Row 2: .*blocked/)]);
});

test("rows of a long template are captioned and named by the words that differ", async () => {
  const items = kites(30);
  const start = "A studio photograph on seamless white paper, with soft light. ".repeat(4);
  const { rows } = await images({
    csv: ["item", ...items].join("\n"),
    prompt: `${start}{{item}} red`,
    max_cost_usd: 5,
  });
  const pages = await Promise.all([0, 1, 2].map((page) => rows(`all/${page}`)));
  const all = pages.flatMap((page) => page.rows);
  expect(all.map(({ caption }) => caption)).toEqual(items.map((_, at) => `…${at + 1} red`));
  expect(all.map(({ cells: [cell] }) => cell.prompt)).toEqual(items.map((item) => `${start}${item} red`));
  expect(all[29].cells[0].files[0].name).toBe("30-kite-30.png");
});

test("pages and filters rows, and gives the last page for one beyond it", async () => {
  const { rows, read, card } = await images(
    { prompts: kites(14) },
    { gemini: { override: refusing("kite 13") } },
  );
  expect(await rows("failed/0")).toMatchObject({ total: 14, failed: 1, rows: [{ index: 12, title: "13" }] });
  expect(await rows("all/99")).toMatchObject({ page: 1, rows: [{ title: "13" }, { title: "14" }] });
  for (const path of ["some/0", "all/-1", "all/1.5", "all/x"])
    await expect(rows(path), path).rejects.toThrow(/not found/i);
  const member = card.files.at(-1).uri.replace(/\/files\/.*/, "");
  for (const job of [member, "longhaul://jobs/lh_000000000000000000"])
    await expect(read(`${job}/rows/all/0`)).rejects.toThrow(/not found/i);
});

test("a row's name makes a retry redo that row, although keys are shared or look like numbers", async () => {
  const csv = "sku,prompt\n3,a cat\nB,a dog";
  const { rows } = await images({ csv, key: "sku", count: 2 });
  // The third result cannot go by its number, which is the first row's key.
  expect((await rows()).rows.map(({ name }) => name)).toEqual(["1", "2", "B", "4"]);
});

test("a redo that fails leaves the result as it was, with the reason and no further take", async () => {
  const { server, gemini, id, rows } = await images({ prompts: kites(2) });
  gemini.options.override = ({ prompt }) => (prompt === "kite 1" ? "blocked" : undefined);
  await server.ok("retry_image_batch", { session_id: id, rows: ["1", "2"], wait_seconds: 45 });
  const [kept, redone] = (await rows()).rows.map(({ cells: [cell] }) => cell);
  expect(kept).toMatchObject({ state: "succeeded", error: expect.stringMatching(/^Not redone/) });
  expect(kept.earlier).toBeUndefined();
  expect(redone).toMatchObject({
    files: [{ name: "2-kite-2 (2).png" }],
    earlier: [{ files: [{ name: "2-kite-2.png" }] }],
  });
});

test("a table's answers keep their earlier takes, and long ones keep a read small", async () => {
  const { server, gemini, read } = await serve("mcp-jobs", {
    gemini: { override: () => ({ answer: "first" }) },
  });
  const steps = [{ ...CAPTION, input: { prompt: "Caption {{scene}}" } }];
  const { job } = await server.ok("run_table", {
    rows: kites(12).map((scene) => ({ scene })),
    steps,
    waitSeconds: 45,
  });
  gemini.options.override = () => ({ answer: "雪".repeat(40_000) });
  await server.ok("retry_job", { id: job.id, rows: kites(12).map((_, at) => `${at + 1}`), waitSeconds: 45 });
  const page = await read(`longhaul://jobs/${job.id}/rows/all/0`);
  expect(page.rows[11].cells).toMatchObject([
    { text: expect.stringMatching(/^雪{4000,}…$/), earlier: [{ text: "first" }] },
  ]);
  expect(Buffer.byteLength(JSON.stringify(page))).toBeLessThan(200_000);
  expect(job.results_page).toBeUndefined();
});

test("a list of videos has a page while it runs, which is not among its files", async () => {
  const { server, minimax, sandbox, read } = await serve("mcp-hailuo", { minimax: { renderMs: Infinity } });
  const { job } = await server.ok("hailuo_generate_videos", { prompts: kites(2) });
  const status = async (wait_seconds) =>
    (await server.ok("hailuo_get_task", { task_id: job.id, wait_seconds })).job;
  await expect.poll(() => minimax.charges).toHaveLength(2);
  minimax.tasks.finish(minimax.charges[0].id);
  await expect.poll(async () => (await status()).results_page).toBeDefined();
  const path = (await status()).results_page;
  await expect
    .poll(() => savedAt(path))
    .toMatchObject({ card: { live: true }, rows: [{ state: "succeeded" }, { state: "pending" }] });

  minimax.tasks.finish();
  const { files, results_page, results_table } = await status(45);
  expect([results_page, files.map((file) => file.slice(-4))]).toEqual([path, [".mp4", ".mp4"]]);
  const saved = await savedAt(path);
  expect(saved.card).toMatchObject({ state: "succeeded", live: false });
  expect(saved.rows.map(({ cells: [cell] }) => cell.files[0].path)).toEqual(
    files.map((file) => basename(file)),
  );
  expect(await readFile(path, "utf8")).not.toContain(sandbox.root);

  const [{ outputs }] = (await read(`longhaul://cards/${job.id}`)).cards;
  expect(outputs.map((file) => file.path)).toEqual([results_table, path]);
  expect((await read(`${outputs[0].uri}/rows`)).rows).toHaveLength(2);
  await rm(path);
  await expect(read(`${outputs[1].uri}/pieces/0`)).rejects.toThrow(/not found/i);
});

test("an image batch's page joins its files only when it ends", async () => {
  const { server, gemini } = await serve("mcp-imagen-batch", { settings: { LONGHAUL_MAX_IN_FLIGHT: "1" } });
  const second = gemini.inject("submit", { kind: "hold" }, { skip: 1 });
  const { session_id } = await server.ok("start_image_batch", { prompts: kites(2) });
  const status = (wait_seconds) => server.ok("get_batch_status", { session_id, wait_seconds });
  await expect.poll(async () => (await status()).job.results_page).toMatch(/index\.html$/);
  const running = await status();
  expect([running.job.files.map((file) => basename(file)), running.contact_sheet_path]).toEqual([
    ["1-kite-1.png"],
    undefined,
  ]);

  second.clear();
  const { job, contact_sheet_path } = await status(45);
  expect(job.files.map((file) => basename(file))).toEqual([
    "index.html",
    "manifest.json",
    "1-kite-1.png",
    "2-kite-2.png",
  ]);
  expect([contact_sheet_path, job.results_page]).toEqual([job.files[0], running.job.results_page]);
});

test("a table's rows have a cell for each step, and say which are skipped or blocked", async () => {
  const { server, read } = await serve("mcp-jobs", {
    gemini: { imageScale: 0.4, override: refusing(SHOTS[2].scene) },
  });
  const steps = [STILL, { ...CLIP, input: { ...CLIP.input, prompt: "{{move}}" } }];
  const rows = SHOTS.map((shot, at) => ({ ...shot, move: at === 0 ? "" : "Pan left" }));
  const { job } = await server.ok("run_table", { rows, key: "shot", steps, waitSeconds: 45 });
  const page = await read(`longhaul://jobs/${job.id}/rows/all/0`);
  expect(page).toMatchObject({
    steps: [{ name: "still" }, { name: "clip" }],
    rows: [
      { name: "harbour", state: "succeeded", cells: [{ state: "succeeded" }, null] },
      {
        name: "quay",
        state: "succeeded",
        cells: [{ files: [{ kind: "image" }] }, { files: [{ kind: "video" }] }],
      },
      { name: "storm", state: "failed", cells: [{ state: "failed" }, { blocked: true }] },
    ],
  });
  expect((await savedAt(job.results_page)).rows[1].cells.map(({ files: [file] }) => file.uri)).toEqual([
    "still/quay.png",
    "clip/quay.mp4",
  ]);
});
