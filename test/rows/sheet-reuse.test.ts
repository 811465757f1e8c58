import { rm } from "node:fs/promises";
import { answerFor } from "@longhaul/fakes/gemini";
import { describe, expect, test } from "vitest";
import { lines, prompts, range, readTable, rowsBought, sheets } from "./support.ts";

const answersIn = async ({ outputFile }) => (await readTable(outputFile)).map(({ answer }) => answer);
const answersFor = (numbers) => numbers.map((number) => answerFor(`row ${number}`));
const errorsIn = async ({ outputFile }) => (await readTable(outputFile)).map(({ error }) => error);

describe("a sheet's rows", () => {
  test("are bought once through a trial, a full run, more rows and an edit to an unused cell", async () => {
    const { fake, run } = await sheets();
    const sheet = (count, note) =>
      lines(
        "prompt,note",
        range(count).map((number) => `row ${number},${note}`),
      );
    const bought = [];
    let last = {};
    for (const [content, args] of [
      [sheet(1_000, "a"), { limit: 10 }],
      [sheet(1_000, "a")],
      [sheet(1_500, "a")],
      [sheet(1_500, "b")],
    ]) {
      const before = rowsBought(fake);
      last = await run(content, args);
      bought.push(rowsBought(fake) - before);
    }
    expect(bought).toEqual([10, 990, 500, 0]);
    expect(last).toMatchObject({ state: "JOB_STATE_SUCCEEDED", job: { state: "succeeded" } });
    expect(await readTable(last.outputFile)).toEqual(
      range(1_500).map((number) => ({
        prompt: `row ${number}`,
        note: "b",
        answer: answerFor(`row ${number}`),
        error: "",
      })),
    );
  });

  test.for([{ encoding: "utf-8" }, { sheet: "1" }, { prompt: "{{ Prompt }}" }])(
    "are the same with a default spelt out: %o",
    async (args) => {
      const { fake, run } = await sheets();
      await run(prompts(range(3)));
      expect(await answersIn(await run(prompts(range(3)), args))).toEqual(answersFor(range(3)));
      expect(rowsBought(fake)).toBe(3);
    },
  );

  test.for([{ reuse: false }, { take: 2 }, { systemInstruction: "Be brief" }, { model: "gemini-2.5-pro" }])(
    "are bought afresh, once, with %o",
    async (args) => {
      const { fake, run } = await sheets();
      await run(prompts(range(3)));
      await run(prompts(range(3)), args);
      await run(prompts(range(3)), args);
      expect(rowsBought(fake)).toBe(6);
    },
  );

  test("are counted in a quote, which prices only those to buy", async () => {
    const { fake, start, run } = await sheets();
    const alone = await start(prompts([4]), { dryRun: true });
    await run(prompts(range(3)));
    const quote = await start(lines("prompt,note", "row 1,", "row 2,", ",blank", "row 4,"), { dryRun: true });
    expect(quote.rows).toEqual({ to_buy: 1, reused: 2, skipped: 1, blocked: 0 });
    expect(quote.quote.units).toBe(1);
    expect(quote.quote.cost.usd).toBeCloseTo(alone.quote.cost.usd, 5);
    expect(rowsBought(fake)).toBe(3);
  });

  test("are each bought where they are equal, unless dedupe is set", async () => {
    const { fake, run } = await sheets();
    expect(await answersIn(await run(prompts([1, 1, 2, 1]), { dedupe: true }))).toEqual(
      answersFor([1, 1, 2, 1]),
    );
    expect(rowsBought(fake)).toBe(2);
    expect(await answersIn(await run(prompts([1, 1, 2, 1])))).toEqual(answersFor([1, 1, 2, 1]));
    expect(rowsBought(fake)).toBe(4);
  });

  test("are reused after every file in the output folder has been deleted", async () => {
    const { sandbox, fake, run } = await sheets();
    await run(prompts(range(3)));
    await rm(sandbox.output, { recursive: true });
    expect(await answersIn(await run(prompts([3, 2, 9])))).toEqual(answersFor([3, 2, 9]));
    expect(rowsBought(fake)).toBe(4);
  });

  test("that failed after being billed wait for a retry, whose answer every later order reuses", async () => {
    const { fake, start, wait, run, retry } = await sheets({
      override: ({ prompt }) => (prompt === "row 2" ? "blocked" : undefined),
    });
    const first = await run(prompts([1, 2]));
    fake.options.override = undefined;
    const started = await start(prompts([1, 2, 3]));
    expect(started.rows).toMatchObject({ to_buy: 1, reused: 1, blocked: 1 });
    expect((await errorsIn(await wait(started)))[1]).toContain(`The same row failed in ${first.batchName}`);

    expect(await answersIn(await retry(started))).toEqual(answersFor([1, 2, 3]));
    expect(await answersIn(await retry(first))).toEqual(answersFor([1, 2]));
    expect(rowsBought(fake)).toBe(4);
  });

  test("whose column holds paths are sent with a warning", async () => {
    const { start } = await sheets();
    const { notices } = await start(lines("photo", "a/1.jpg", "a/2.png"), {
      prompt: "Describe {{photo}}",
      dryRun: true,
    });
    expect(notices).toContainEqual(expect.stringMatching(/"photo" holds paths.*not the files/));
  });
});

describe("a sheet's retry", () => {
  test("buys what is unanswered at that moment, and its dry run counts only that", async () => {
    let failing = 50;
    const { fake, run, retry } = await sheets({
      override: ({ prompt }) => (Number(prompt.slice(4)) <= failing ? "error" : undefined),
    });
    const batch = await run(prompts(range(100)));
    expect((await retry(batch, { dryRun: true })).quote.units).toBe(50);
    const counts = [];
    for (failing of [25, 12, 12, 12]) counts.push((await retry(batch)).retriedCount);
    expect(counts).toEqual([50, 25, 12, 0]);
    expect(rowsBought(fake)).toBe(187);
  });

  test("leaves alone a part that may have been billed and was then cancelled", async () => {
    const { fake, server, start, wait, retry } = await sheets({ listLagMs: Infinity });
    fake.inject("submit", { kind: "drop" });
    const batch = await wait(await start(prompts(range(3))));
    await server.ok("batch_cancel", { batchName: batch.batchName });
    const left = await retry(batch);
    expect(left.notices.join(" ")).toContain("3 rows that may have been billed");
    expect(rowsBought(fake)).toBe(3);

    expect((await start(prompts(range(4)), { dryRun: true })).rows).toMatchObject({ to_buy: 1, blocked: 3 });
    expect(await answersIn(await retry(batch, { includeUnknown: true }))).toEqual(answersFor(range(3)));
  });

  test("changes the settings of its rows, and of no others", async () => {
    const { fake, run, retry } = await sheets({
      override: ({ prompt, batch }) => (prompt === "row 2" && batch === 0 ? "cut-off" : undefined),
    });
    const batch = await run(prompts(range(3)), { config: { maxOutputTokens: 5, temperature: 0 } });
    expect(batch.next).toContain("higher maxOutputTokens");
    const mended = await retry(batch, { config: { maxOutputTokens: 500 } });
    expect(await answersIn(mended)).toEqual(answersFor(range(3)));
    const [line] = await readTable(fake.batches[1].spec.inputPath, "requests.jsonl");
    expect(JSON.parse(line.request).generationConfig).toEqual({ maxOutputTokens: 500, temperature: 0 });
    expect(rowsBought(fake)).toBe(4);
  });

  test("redoes the rows that it names, once, and refuses a name that no row has", async () => {
    const { fake, server, run, retry } = await sheets({
      override: ({ batch }) => (batch === 1 ? { answer: "second thoughts" } : undefined),
    });
    const batch = await run(lines("prompt,note", "row 1,", ",blank", "row 3,", "row 4,"));
    const redone = await retry(batch, { rows: [3, "request-4"] });
    expect(await answersIn(redone)).toEqual([answerFor("row 1"), "", "second thoughts", "second thoughts"]);
    expect((await retry(batch, { rows: [3, "request-4"] })).repeated).toBe(true);
    expect(await server.fails("batch_retry_failed", { batchName: batch.batchName, rows: ["9"] })).toContain(
      'no row "9"',
    );
    expect(rowsBought(fake)).toBe(5);
  });
});

describe("a file that the runner reads", () => {
  const large = (numbers, ...more) =>
    lines(
      "prompt,padding",
      numbers.map((number) => `row ${number},${"x".repeat(100_000)}`),
      more,
    );

  test("is answered, repeated and reused as a small one is", async () => {
    const { fake, start, wait, run } = await sheets();
    const started = await start(large(range(21)));
    expect(started.stats.totalRequestCount).toBe(21);
    expect(await answersIn(await wait(started))).toEqual(answersFor(range(21)));
    expect(await start(large(range(21)))).toMatchObject({ batchName: started.batchName, repeated: true });
    expect(await answersIn(await run(large(range(22))))).toEqual(answersFor(range(22)));
    expect(rowsBought(fake)).toBe(22);
  });

  test("buys nothing where a row is bad, or its cost has not been agreed to", async () => {
    const { sandbox, fake, server, run } = await sheets({}, { LONGHAUL_CONFIRM_USD: "0.0001" });
    const refusal = async (content) =>
      server.fails("batch_process", { inputFile: await sandbox.write("input.csv", content) });
    expect(await refusal(large(range(60), "a,b,c"))).toContain("more cells than the header");
    expect(await refusal(large(range(21)))).toMatch(/needs consent.*maxCostUsd/);
    expect(fake.count("submit")).toBe(0);
    expect((await server.ok("batch_list", { state: "queued" })).items).toEqual([]);
    expect(await answersIn(await run(large(range(21)), { maxCostUsd: 1 }))).toEqual(answersFor(range(21)));
  });
});
