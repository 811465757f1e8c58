import { readFile, rm } from "node:fs/promises";
import { answerFor, type Outcome } from "@longhaul/fakes/gemini";
import fc from "fast-check";
import { expect, test } from "vitest";
import {
  ask,
  type Batch,
  numberedRows,
  readJsonl,
  readRows,
  SCORE,
  sentLines,
  setUp,
  toJsonl,
} from "./setup.ts";

test("joins by key: missing rows are marked, and a repeat and a keyless line are kept aside", async () => {
  const outcomes: Record<string, Outcome> = { a: "repeated", b: "missing", d: "keyless" };
  const { server, start } = await setUp({ override: ({ key = "" }) => outcomes[key] });
  const requests = ["a", "b", "c", "d"].map((key) => ({ key, request: ask(key) }));
  const { batchName } = await start(toJsonl(requests), {}, "in.jsonl");
  const { data, text } = await server.call<Batch>("batch_get_status", { batchName, autoPoll: true });

  expect(await readJsonl(data.outputFile)).toMatchObject([
    { key: "a", answer: answerFor("a"), error: expect.stringMatching(/^repeated:/) },
    { key: "b", answer: null, error: expect.stringMatching(/^missing:/) },
    { key: "c", answer: answerFor("c"), error: null },
    { key: "d", answer: null, error: expect.stringMatching(/^missing:/) },
  ]);
  expect(data.job.state).toBe("partial");
  expect(text.split("\n")[0]).toContain(
    "2 of 4 rows answered; 1 repeated, 2 missing; 1 result line matched no row",
  );
  const aside = await readJsonl(data.job.files.find((path) => path.endsWith(".unmatched.jsonl")) ?? "");
  expect(aside.map(({ key }) => key)).toEqual(["a", undefined]);
});

test("checks each answer against the schema, and keeps the raw text of those that fail", async () => {
  const outcomes: Outcome[] = [
    { answer: '{"score":3}' },
    { answer: "Quite good, I think" },
    "cut-off",
    { answer: '{"score":2.5}' },
    "blocked",
    "unreadable",
  ];
  const { run, fake } = await setUp({ override: ({ index }) => outcomes[index] });
  const { outputFile, problems } = await run(numberedRows(6), { responseSchema: SCORE });

  expect((await readRows(outputFile)).map(({ score, error }) => score || error)).toEqual([
    "3",
    "invalid: The answer is not JSON. Raw answer: Quite good, I think",
    expect.stringMatching(/^cut_off: .*MAX_TOKENS.*Raw answer: \{"score"/),
    'invalid: answer/score must be integer. Raw answer: {"score":2.5}',
    expect.stringMatching(/^blocked: .*SAFETY/),
    expect.stringMatching(/^unreadable:/),
  ]);
  expect(problems).toEqual({ invalid: 2, cut_off: 1, blocked: 1, unreadable: 1 });
  expect(fake.charges).toHaveLength(1);
});

test("a retry sends exactly the unanswered rows into the same output, even if the raw results were deleted", async () => {
  const override = ({ index, batch }): Outcome | undefined =>
    batch > 0 || index < 6 ? undefined : index < 9 ? "error" : "missing";
  const { fake, server, run, wait } = await setUp({ override });
  const first = await run(numberedRows(10));
  expect(first).toMatchObject({
    job: { state: "partial" },
    stats: { successfulRequestCount: 6, failedRequestCount: 4 },
  });
  expect(first.next).toContain("batch_retry_failed");
  await rm(first.job.files[1] ?? "");

  const { batchName } = first;
  await Promise.all([1, 2].map(() => server.ok("batch_retry_failed", { batchName })));
  const second = await wait(first);
  expect(fake.charges.map(({ rows }) => rows)).toEqual([10, 4]);
  expect(await sentLines(fake, 1)).toEqual((await sentLines(fake, 0)).slice(6));
  expect(second).toMatchObject({ outputFile: first.outputFile, job: { state: "succeeded" } });
  for (const { prompt = "", ...row } of await readRows(second.outputFile))
    expect(row).toEqual({ answer: answerFor(prompt), error: "" });

  expect((await server.ok<Batch>("batch_retry_failed", { batchName })).notices).toContain(
    "Nothing was sent again.",
  );
  await server.ok("batch_delete", { batchName });
  expect(fake.batches.map(({ deleted }) => deleted)).toEqual([true, true]);
});

test("buys no retry, and keeps the output, when earlier results can no longer be had", async () => {
  const { sandbox, fake, server, run } = await setUp({
    override: ({ index }) => (index ? "error" : undefined),
  });
  const { batchName, outputFile, job } = await run(numberedRows(2));
  const output = await readFile(outputFile, "utf8");
  await server.ok("batch_delete", { batchName });
  fake.inject("download", { kind: "reply", status: 404 }, { times: Infinity });
  await rm(job.files[1] ?? "");
  await rm(`${sandbox.home}/work-kept`, { recursive: true });

  expect(await server.fails("batch_retry_failed", { batchName })).toContain("was deleted");
  expect(await readFile(outputFile, "utf8")).toBe(output);
  expect(fake.charges).toHaveLength(1);
});

test("whatever happens to each row, over two rounds, every answer lands on its own row and is bought once", async () => {
  const { fake, server, run } = await setUp();
  const fates = fc.constantFrom<(Outcome | undefined)[]>(
    undefined,
    undefined,
    "error",
    "blocked",
    "unsafe",
    "cut-off",
    "missing",
    "repeated",
    "keyless",
    "unreadable",
  );
  const rows = fc.array(fc.record({ note: fc.fullUnicodeString(), fates: fc.tuple(fates, fates) }), {
    minLength: 1,
    maxLength: 60,
    size: "max",
  });
  const isAnswer = (fate: Outcome | undefined) => fate === undefined || fate === "repeated";

  await fc.assert(
    fc.asyncProperty(rows, fc.nat(), async (rows, seed) => {
      const before = fake.batches.length;
      fake.options.seed = seed;
      fake.options.override = ({ prompt, batch = 0 }) =>
        rows[Number.parseInt(prompt, 10)]?.fates[batch - before];
      const input = rows.map(({ note }, at) => ({ prompt: `${at} ${note} ${before}` }));
      const { batchName } = await run(toJsonl(input), {}, "in.jsonl");
      const { outputFile, stats } = await server.ok<Batch>("batch_retry_failed", {
        batchName,
        waitSeconds: 45,
      });

      const answered = rows.map(({ fates }) => fates.some(isAnswer));
      const output = await readJsonl(outputFile);
      expect(output.map(({ prompt }) => ({ prompt }))).toEqual(input);
      expect(output.map(({ prompt, answer }) => answer === answerFor(prompt))).toEqual(answered);
      expect(output.map(({ error }) => /^(?!repeated)/.test(error ?? "repeated"))).toEqual(
        answered.map((it) => !it),
      );
      expect(stats?.successfulRequestCount).toBe(answered.filter(Boolean).length);
      expect(fake.charges[before + 1]?.rows ?? 0).toBe(
        rows.filter(({ fates }) => !isAnswer(fates[0])).length,
      );
    }),
    { seed: 3, numRuns: 12, endOnFailure: true },
  );
});

test.each(["BATCH_STATE_", "JOB_STATE_"] as const)(
  "reads inline results of a file's batch under %s",
  async (statePrefix) => {
    const { run } = await setUp({ inlineResults: true, statePrefix });
    const { outputFile, stats } = await run(numberedRows(3));
    expect(stats).toEqual({ totalRequestCount: 3, successfulRequestCount: 3, failedRequestCount: 0 });
    expect((await readRows(outputFile)).map(({ answer }) => answer)).toEqual(
      ["row 1", "row 2", "row 3"].map(answerFor),
    );
  },
);

test("marks every row missing when the results file is empty", async () => {
  const { run } = await setUp({ override: () => "missing" });
  expect(await run(numberedRows(2))).toMatchObject({ state: "JOB_STATE_FAILED", problems: { missing: 2 } });
});

test("downloads the result file directly, again after a reset, and survives a failed clean-up", async () => {
  const { fake, run } = await setUp();
  fake.inject("download", { kind: "truncate" });
  fake.inject("file-delete", { kind: "reply", status: 400 });
  expect((await run(numberedRows(3))).job.state).toBe("succeeded");

  const aboutResults = fake.requests.filter(({ path }) => path.includes("batch-"));
  expect(new Set(aboutResults.map(({ path }) => path))).toEqual(
    new Set([`/download/v1beta/files/batch-${fake.batches[0]?.id}:download`]),
  );
  expect(fake.count("file-delete")).toBe(1);
});

test("replaces the estimate with the price of the tokens used, and removes its upload", async () => {
  const { fake, run } = await setUp();
  const { job } = await run(numberedRows(200));
  const usd = (await readJsonl(job.files[1] ?? ""))
    .map(
      ({ response: { usageMetadata: used } }) =>
        used.promptTokenCount * 0.15 + (used.totalTokenCount - used.promptTokenCount) * 1.25,
    )
    .reduce((total, each) => total + each / 1e6, 0);
  expect(job.cost).toEqual({ usd: expect.closeTo(usd, 5), basis: "reported" });
  expect(fake.uploads()).toEqual([]);
});

test("stays small in reply to 50,001 rows, and to wide ones", async () => {
  const { server, start, fake } = await setUp({}, { LONGHAUL_CONFIRM_USD: "100" });
  const wide = toJsonl(
    [1, 2, 3].map(() =>
      Object.fromEntries(Array.from({ length: 50 }, (_, at) => [`c${at}`, "\u0001".repeat(500)])),
    ),
  );
  for (const [content, name] of [
    [numberedRows(50_001), "in.csv"],
    [wide, "in.jsonl"],
  ] as const) {
    const { batchName } = await start(content, {}, name);
    const status = () => server.call<Batch>("batch_get_status", { batchName, autoPoll: true });
    await expect.poll(async () => (await status()).data.job.state).toBe("succeeded");
    const { data, text } = await status();
    expect(Math.max(text.length, JSON.stringify(data).length)).toBeLessThan(25_000);
  }
  expect(fake.charges.map(({ rows }) => rows)).toEqual([50_000, 1, 3]);
});
