import { readFile, truncate, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { answerFor, jsonAnswerFor } from "@longhaul/fakes/gemini";
import { LIMITS, openSheet, writeSheet } from "@longhaul/sheets";
import { describe, expect, test } from "vitest";
import { APP, type Batch, numberedRows, readJsonl, readRows, SCORE, sentLines, setUp } from "./setup.ts";

const REVIEWS = Array.from({ length: 1000 }, (_, at) => ({
  id: String(at).padStart(3, "0"),
  review: at % 10 === 0 ? `Café ${at}; "très" bon\nsecond line` : `Review ${at}, naïve`,
}));
const UNTIDY = [
  "Customer reviews;",
  ";",
  "ID; Review Text ",
  ...REVIEWS.map(({ id, review }, at) => `${id};"${review.replaceAll('"', '""')}"${at % 10 ? "" : "\r\n;"}`),
  "",
].join("\r\n");

test.each([
  ["UTF-8 with a byte-order mark", Buffer.from(`\uFEFF${UNTIDY}`)],
  ["UTF-16", Buffer.from(`\uFEFF${UNTIDY}`, "utf16le")],
  ["Windows-1252", Buffer.from(UNTIDY, "latin1")],
])(
  "1,000 untidy rows in %s make 1,000 requests and 1,000 joined rows, in two calls",
  async (_name, bytes) => {
    const { fake, run } = await setUp({ shuffle: true });
    const { outputFile, message, stats, results, job } = await run(bytes, {
      prompt: "Rate: {{review_text}}",
    });

    expect(fake.charges.map(({ rows }) => rows)).toEqual([1000]);
    expect(await readRows(outputFile)).toEqual(
      REVIEWS.map(({ id, review }) => ({
        ID: id,
        "Review Text": review,
        answer: answerFor(`Rate: ${review}`),
        error: "",
      })),
    );
    expect(await readFile(outputFile, "utf8")).toMatch(/^\uFEFFID;Review Text;answer;error\r\n000;/);
    expect(message).toBe("1000 of 1000 rows answered (JOB_STATE_SUCCEEDED).");
    expect(stats).toEqual({ totalRequestCount: 1000, successfulRequestCount: 1000, failedRequestCount: 0 });
    expect(results?.map(({ ID }) => ID)).toEqual(["000", "001", "002", "003", "004"]);
    const raw = await readJsonl(job.files[1] ?? "");
    expect(raw).toHaveLength(1000);
    expect(raw.map(({ key }) => key)).not.toEqual((await sentLines(fake)).map(({ key }) => key));
  },
);

test("tells of cells kept from becoming formulas", async () => {
  const { run } = await setUp();
  const { notices, outputFile } = await run("from,review\n+44 123,Good\n@bob,Fine\n-5,Bad\n");
  expect(notices).toContainEqual(expect.stringContaining("apostrophe added to 2 cells"));
  expect(await readFile(outputFile, "utf8")).toMatch(/\n'\+44 123,.*\n'@bob,.*\n-5,/s);
});

test("writes settings, instruction and schema into every request, and a column for each field", async () => {
  const { fake, run } = await setUp();
  const config = { temperature: 0, max_output_tokens: 50, thinkingLevel: "low" };
  const { outputFile } = await run("text,score\nGood,old\n", {
    prompt: "{{text}}",
    systemInstruction: "Be brief",
    responseSchema: SCORE,
    config,
  });

  expect((await sentLines(fake))[0].request).toEqual({
    contents: [{ role: "user", parts: [{ text: "Good" }] }],
    systemInstruction: {
      parts: [{ text: "Be brief" }, { text: expect.stringContaining(JSON.stringify(SCORE)) }],
    },
    generationConfig: {
      temperature: 0,
      maxOutputTokens: 50,
      thinkingConfig: { thinkingLevel: "LOW" },
      responseMimeType: "application/json",
      responseSchema: {
        type: "OBJECT",
        properties: { score: { type: "INTEGER", minimum: 1, maximum: 5 }, reason: { type: "STRING" } },
        required: ["score"],
        propertyOrdering: ["score", "reason"],
      },
    },
  });
  const { score, reason } = jsonAnswerFor("Good", SCORE) as { score: number; reason: string };
  expect(await readRows(outputFile)).toEqual([
    { text: "Good", score: "old", score_2: String(score), reason, error: "" },
  ]);
});

test("takes a schema in Google's dialect, inside config", async () => {
  const { run } = await setUp({ override: () => ({ answer: '{"tag":null}' }) });
  const responseSchema = {
    type: "OBJECT",
    properties: { tag: { type: "STRING", nullable: true } },
    propertyOrdering: ["tag"],
  };
  const { outputFile } = await run('{"text":"a"}', { config: { responseSchema } }, "in.jsonl");
  expect(await readJsonl(outputFile)).toEqual([{ text: "a", tag: null, error: null }]);
});

describe("the output has the input's format", () => {
  test("in a workbook, numbers stay numbers and text never becomes a formula", async () => {
    const { sandbox, server, wait } = await setUp({
      override: () => ({ answer: '{"score":4,"reason":"=1+1"}' }),
    });
    const inputFile = join(sandbox.root, "in.xlsx");
    await writeSheet(
      inputFile,
      { format: "xlsx", sheet: "Data", date1904: false },
      ["id", "price"],
      [["007", 1.5]],
    );
    const { outputFile } = await wait(
      await server.ok<Batch>("batch_process", { inputFile, responseSchema: SCORE }),
    );

    const { layout, rows } = await openSheet(outputFile);
    expect(layout).toMatchObject({ format: "xlsx", sheet: "Data" });
    for await (const { cells } of rows())
      expect(cells.slice(0, 4)).toMatchObject(["007", { value: 1.5 }, { value: 4 }, "=1+1"]);
  });

  test.each([
    ["in.csv", "text\nhi\n", "\uFEFFtext,answer,error\r\nhi,'=1+1,\r\n"],
    ["in.tsv", "id\ttext\n1\thi\n", "\uFEFFid\ttext\tanswer\terror\r\n1\thi\t'=1+1\t\r\n"],
    ["in.txt", "hi\n", "\uFEFFtext,answer,error\r\nhi,'=1+1,\r\n"],
    [
      "in.json",
      '[{"id":9007199254740993,"request":"hi"}]',
      '{"id":9007199254740993,"request":"hi","answer":"=1+1","error":null}\n]',
    ],
  ])("in %s", async (name, content, expected) => {
    const { run } = await setUp({ override: () => ({ answer: "=1+1" }) });
    expect(await readFile((await run(content, {}, name)).outputFile, "utf8")).toContain(expected);
  });
});

test("a dry run gives rows, prompts, tokens and cost, and reaches nobody", async () => {
  const { fake, start, sandbox } = await setUp();
  const { preview, quote } = await start(numberedRows(10), {
    prompt: "Say {{prompt}}",
    dryRun: true,
    config: { maxOutputTokens: 100 },
  });

  expect(preview).toMatchObject({
    rows: 10,
    prompts: ["Say row 1", "Say row 2", "Say row 3"],
    outputTokens: 1000,
  });
  expect(quote?.cost?.usd).toBeCloseTo(((preview?.inputTokens ?? 0) * 0.15 + 1000 * 1.25) / 1e6, 6);
  expect(fake.count()).toBe(0);
  expect(await sandbox.files()).toEqual([]);
});

test("a trial takes the first rows, and a row with an empty prompt is kept but not sent", async () => {
  const { fake, run } = await setUp();
  const { outputFile, message } = await run("id,text\n1,a\n2,\n3,c\n4,d\n", { prompt: "{{text}}", limit: 3 });

  expect(fake.charges[0]?.rows).toBe(2);
  expect(message).toContain("2 of 2 rows answered; 1 empty");
  expect((await readRows(outputFile)).map(({ answer, error }) => answer || error)).toEqual([
    answerFor("a"),
    expect.stringMatching(/^empty:/),
    answerFor("c"),
  ]);
});

test("finishes after a crash from the file as it was, and never overwrites it", async () => {
  const { sandbox, fake, server } = await setUp({ batchMs: Infinity });
  const inputFile = await sandbox.write("in.csv", numberedRows(2));
  const { batchName } = await server.ok<Batch>("batch_process", { inputFile, outputFile: inputFile });
  await server.leave();
  await sandbox.endRunners();
  await writeFile(inputFile, "prompt\nedited\n");
  fake.batches[0]?.end();

  const restarted = await sandbox.start(APP);
  const outputFile = join(sandbox.root, "in (2).csv");
  await expect.poll(() => sandbox.files(sandbox.root)).toContain(outputFile);
  expect((await readRows(outputFile)).map(({ prompt }) => prompt)).toEqual(["row 1", "row 2"]);
  expect(await readFile(inputFile, "utf8")).toBe("prompt\nedited\n");
  expect(await restarted.ok("batch_get_status", { batchName, autoPoll: true })).toMatchObject({ outputFile });
});

test("the same content under another name is a repeat, and other settings or another take are not", async () => {
  const { fake, run, start } = await setUp();
  const { batchName } = await run(numberedRows(2));
  expect(await start(numberedRows(2), { outputLocation: "again" }, "copy.csv")).toMatchObject({
    batchName,
    repeated: true,
  });
  await run(numberedRows(2), { config: { temperature: 0 } });
  await run(numberedRows(2), { take: 2 });
  expect(fake.charges).toHaveLength(3);
});

test("decodes arguments that arrive as strings, and makes paths absolute and names legal", async () => {
  const { sandbox, run } = await setUp();
  const { outputFile, stats } = await run(numberedRows(3), {
    limit: "2",
    dryRun: "false",
    responseSchema: JSON.stringify(SCORE),
    outputFile: "~/out/CON: take 1?",
  });
  expect(stats?.totalRequestCount).toBe(2);
  expect(outputFile).toBe(join(sandbox.root, "out", "CON_ take 1_.csv"));
});

test("refuses bad input and input past a limit, with the cause, before anything is uploaded", async () => {
  const { sandbox, fake, server } = await setUp();
  const refusal = async (name: string, content: string, args = {}) =>
    server.fails("batch_process", { inputFile: await sandbox.write(name, content), ...args });
  const csv = "\uFEFFid;review\n007;Good\n";

  expect(await refusal("a.csv", csv, { prompt: "{{reveiw}}" })).toMatch(/no column "reveiw".*"id", "review"/);
  expect(await refusal("a.csv", csv, { config: { temprature: 1 } })).toMatch(
    /no field "temprature".*temperature/,
  );
  expect(await refusal("a.csv", csv, { responseSchema: { score: "integer" } })).toContain(
    "not valid JSON Schema",
  );
  expect(
    await refusal("a.csv", csv, { model: "gemini-3.8-flash", config: { thinkingLevel: "minimal" } }),
  ).toContain("LOW, MEDIUM, HIGH");
  expect(await refusal("a.csv", csv, { model: "gemini-embedding-2" })).toContain("not a model for text");
  expect(await refusal("a.csv", csv, { outputFile: "out.pdf" })).toContain("End outputFile in one of .csv");
  expect(await refusal("a.csv", csv, { outputLocation: join(sandbox.root, "a.csv", "sub") })).toContain(
    "cannot be saved",
  );
  expect(await refusal("a.docx", csv)).toContain("not in a supported format");
  expect(await refusal("a.csv", "id,text\n1,\n", { prompt: "{{text}}" })).toContain(
    "Every row's prompt is empty",
  );
  expect(
    await refusal("a.csv", `${"c,".repeat(LIMITS.columns)}c\n${"1,".repeat(LIMITS.columns)}1\n`),
  ).toContain("limit of 1000 columns");
  expect(await refusal("a.txt", `short\n${"x".repeat(LIMITS.rowCharacters + 1)}\n`)).toMatch(
    /Row 2: .*longer than the limit/,
  );

  const huge = await sandbox.write("huge.csv", csv);
  await truncate(huge, LIMITS.fileBytes.csv + 1e6);
  expect(await server.fails("batch_process", { inputFile: huge })).toContain("over the limit");
  expect(fake.count()).toBe(0);
});
