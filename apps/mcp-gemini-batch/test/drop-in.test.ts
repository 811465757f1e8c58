import { readFile, rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import { answerFor, embeddingFor, type GeminiFake } from "@longhaul/fakes/gemini";
import { speedUpClock } from "@longhaul/testing/suite";
import { describe, expect, test } from "vitest";
import { APP, ask, type Batch, numberedRows, readJsonl, sentLines, setUp, toJsonl } from "./setup.ts";

async function createElsewhere({ url, env }: GeminiFake, texts: string[]): Promise<string> {
  const requests = texts.map((key) => ({ request: ask(key), metadata: { key } }));
  const response = await fetch(`${url}/v1beta/models/gemini-3.8-flash:batchGenerateContent`, {
    method: "POST",
    headers: { "x-goog-api-key": env.GEMINI_API_KEY ?? "", "content-type": "application/json" },
    body: JSON.stringify({ batch: { displayName: "theirs", inputConfig: { requests: { requests } } } }),
  });
  return ((await response.json()) as { name: string }).name;
}

describe("ready-made requests", () => {
  test("reach Gemini in the REST shape, with config and displayName", async () => {
    const { fake, server, wait } = await setUp();
    const requests = [
      { key: "a", request: { ...ask("one"), thinkingConfig: { thinkingBudget: 0 } } },
      { ...ask("two"), generation_config: { temperature: 1 } },
      { key: "c", request: ask("three"), thinking_level: "high" },
      "four",
    ];
    const started = await server.ok<Batch>("batch_create", {
      requests,
      displayName: "nightly",
      config: { temperature: 0 },
      outputLocation: "new/folder",
    });
    const done = await wait(started);

    expect(await sentLines(fake)).toEqual([
      {
        key: "a",
        request: {
          ...ask("one"),
          generationConfig: { temperature: 0, thinkingConfig: { thinkingBudget: 0 } },
        },
      },
      { key: "request-2", request: { ...ask("two"), generationConfig: { temperature: 1 } } },
      {
        key: "c",
        request: {
          ...ask("three"),
          generationConfig: { temperature: 0, thinkingConfig: { thinkingLevel: "HIGH" } },
        },
      },
      { key: "request-4", request: { ...ask("four"), generationConfig: { temperature: 0 } } },
    ]);
    expect(fake.batches[0]?.spec.displayName).toMatch(/^nightly lh_/);
    expect(done).toMatchObject({
      displayName: "nightly",
      completionTime: expect.any(String),
      outputFile: expect.stringContaining(join("new", "folder")),
    });
    expect((await readJsonl(done.outputFile)).map(({ answer }) => answer)).toEqual(
      ["one", "two", "three", "four"].map(answerFor),
    );
  });

  test("are refused before upload where Gemini would refuse them, or their keys clash", async () => {
    const { fake, server } = await setUp();
    const refusal = (...requests: object[]) => server.fails("batch_create", { requests });
    expect(await refusal(ask("a"), { request: { ...ask("b"), serviceTier: "flex" } })).toMatch(
      /Row 2: .*"serviceTier"/,
    );
    expect(await refusal({ key: "a", request: {} })).toContain('Row 1: The request has no "contents"');
    expect(await refusal({ key: "a", ...ask("a") }, { key: "a", ...ask("b") })).toContain(
      'also has the key "a"',
    );
    expect(await refusal()).toContain("Pass requests or inputFileUri");
    expect(fake.count()).toBe(0);
  });

  test("go step by step through ingest, upload, create, status and download", async () => {
    const { sandbox, fake, server, wait } = await setUp();
    const inputFile = await sandbox.write("in.csv", '\uFEFFtext\r\n"a, b\r\nc"\r\nd\r\n');
    const ingested = await server.ok("batch_ingest_content", { inputFile });
    expect(ingested).toMatchObject({ requestCount: 2, format: "csv", validationPassed: true });
    const { fileUri } = await server.ok("upload_file", { filePath: ingested.outputFile });
    const { batchName } = await wait(
      await server.ok<Batch>("batch_create", { inputFileUri: fileUri, config: { maxOutputTokens: 99 } }),
    );
    expect((await sentLines(fake))[1].request.generationConfig).toEqual({ maxOutputTokens: 99 });

    const moved = await server.ok<Batch>("batch_download_results", { batchName, outputLocation: "moved" });
    expect(moved).toMatchObject({
      resultCount: 2,
      results: [{ key: "request-1" }, { answer: answerFor("d") }],
    });
    expect(dirname(moved.outputFile)).toBe(join(sandbox.output, "moved"));
    await Promise.all(moved.job.files.map((path) => rm(path)));
    const again = await server.ok<Batch>("batch_download_results", { batchName: fake.batches[0]?.name });
    expect(again).toMatchObject({ batchName, outputFile: moved.outputFile });
    expect(await readJsonl(again.outputFile)).toHaveLength(2);
  });

  test("are never overwritten by an ingest", async () => {
    const { sandbox, server } = await setUp();
    const content = toJsonl([{ key: "k", request: ask("a") }]);
    const inputFile = await sandbox.write("in.jsonl", content);
    const { outputFile } = await server.ok("batch_ingest_content", { inputFile, outputFile: inputFile });
    expect(outputFile).toBe(join(sandbox.root, "in (2).jsonl"));
    expect(await readFile(inputFile, "utf8")).toBe(content);
  });

  test("in a file uploaded elsewhere go as they are, and config is refused rather than dropped", async () => {
    const { sandbox, server, wait } = await setUp();
    const other = await sandbox.start(APP, { env: { LONGHAUL_HOME: join(sandbox.root, "other") } });
    const filePath = await sandbox.write("in.jsonl", toJsonl([{ key: "k", request: ask("a") }]));
    const { fileUri: inputFileUri } = await other.ok("upload_file", { filePath });

    expect(await server.fails("batch_create", { inputFileUri, config: { temperature: 0 } })).toContain(
      "config cannot be written",
    );
    expect(await wait(await server.ok<Batch>("batch_create", { inputFileUri }))).toMatchObject({
      results: [{ key: "k", answer: answerFor("a") }],
      job: { cost: { basis: "reported" } },
    });
  });
});

describe("embeddings", () => {
  test.each([
    ["gemini-embedding-001", "CLUSTERING", "red", { taskType: "CLUSTERING" }],
    ["gemini-embedding-2", "CLUSTERING", "task: clustering | query: red", {}],
    ["gemini-embedding-2", undefined, "title: none | text: red", {}],
  ])("on %s for %s tell the model the task in its own way", async (model, taskType, text, settings) => {
    const { sandbox, fake, server } = await setUp();
    const inputFile = await sandbox.write("in.csv", "id,colour\n007,red\n");
    const args = { inputFile, textField: "Colour", model, taskType, dimensions: 128, waitSeconds: 45 };
    const done = await server.ok<Batch>("batch_process_embeddings", args);

    expect((await sentLines(fake))[0].request).toEqual({
      content: { parts: [{ text }] },
      outputDimensionality: 128,
      ...settings,
    });
    expect(await readJsonl(done.outputFile)).toEqual([
      { id: "007", colour: "red", embedding: embeddingFor(text, model, 128), error: null },
    ]);
    expect(done).toMatchObject({
      summary: { totalRequests: 1, embeddingDimensions: 128 },
      job: { cost: { basis: "reported" } },
    });
  });

  test("go inline or through ingest with the task type of the create, and come back inline too", async () => {
    const { sandbox, fake, server, wait } = await setUp({ inlineResults: true });
    const inputFile = await sandbox.write("in.txt", "red\n");
    const { outputFile: filePath } = await server.ok("batch_ingest_embeddings", {
      inputFile,
      taskType: "CLUSTERING",
    });
    const { fileUri: inputFileUri } = await server.ok("upload_file", { filePath });

    for (const [at, source] of [
      { inputFileUri },
      { requests: [{ key: "k", content: { parts: [{ text: "blue" }] } }] },
    ].entries()) {
      const done = await wait(
        await server.ok<Batch>("batch_create_embeddings", { ...source, taskType: "CLASSIFICATION" }),
      );
      expect((await sentLines(fake, at))[0].request.taskType).toBe("CLASSIFICATION");
      expect(done).toMatchObject({ embeddingDimensions: 3072, job: { state: "succeeded" } });
    }
  });

  test("get the task type that their purpose suggests", async () => {
    const { server } = await setUp();
    const advice = async (context: string) =>
      (await server.ok("batch_query_task_type", { context })).selectedTaskType;
    expect(
      await Promise.all(
        ["Recommend similar items", "categorise tickets", "search my notes", "cluster posts", ""].map(advice),
      ),
    ).toEqual([
      "SEMANTIC_SIMILARITY",
      "CLASSIFICATION",
      "RETRIEVAL_DOCUMENT",
      "CLUSTERING",
      "RETRIEVAL_DOCUMENT",
    ]);
  });
});

test("looks up a batch made elsewhere, and saves it before deleting it", async () => {
  const { sandbox, fake, server } = await setUp();
  const batchName = await createElsewhere(fake, ["a", "b"]);
  await fake.batches[0]?.written;
  expect(await server.ok("batch_get_status", { batchName })).toMatchObject({
    batchName,
    displayName: "theirs",
    state: "JOB_STATE_SUCCEEDED",
    stats: { totalRequestCount: 2, successfulRequestCount: 2 },
  });
  expect(await sandbox.files()).toEqual([]);

  const deleted = await server.ok<Batch>("batch_delete", { batchName });
  expect(await readJsonl(deleted.outputFile)).toHaveLength(2);
  expect(fake.batches[0]?.deleted).toBe(true);
  expect(await server.ok("batch_get_status", { batchName: "batches/nobody" })).toMatchObject({
    not_found: ["batches/nobody"],
  });
});

test("downloads a batch made elsewhere into the folder that is asked for", async () => {
  const { sandbox, fake, server } = await setUp();
  const batchName = await createElsewhere(fake, ["a"]);
  await fake.batches[0]?.written;
  const done = await server.ok<Batch>("batch_download_results", { batchName, outputLocation: "theirs" });
  expect(done).toMatchObject({ resultCount: 1, results: [{ key: "a", answer: answerFor("a") }] });
  expect(dirname(done.outputFile)).toBe(join(sandbox.output, "theirs"));
});

test("autoPoll reports progress and ends within the host's patience, whatever maxWaitMs says", async () => {
  const { server, start } = await setUp({ batchMs: Infinity }, { LONGHAUL_POLL_MS: "5000" });
  const { batchName } = await start(numberedRows(1));
  const progress: unknown[] = [];
  const args = { batchName, autoPoll: true, maxWaitMs: 86_400_000, pollIntervalSeconds: 30 };
  speedUpClock(30);
  const { isComplete, next } = await server.ok<Batch>("batch_get_status", args, {
    onprogress: (each) => progress.push(each),
  });

  expect({ isComplete, next }).toEqual({ isComplete: false, next: expect.stringContaining("again") });
  expect(progress).not.toHaveLength(0);
  expect(await server.ok("batch_list")).toMatchObject({ items: [{ id: batchName, state: "running" }] });
});

test("--toolsets narrows the tools", async () => {
  const { sandbox } = await setUp();
  const { client } = await sandbox.start(APP, { args: ["--toolsets", "chat,images"] });
  expect((await client.listTools()).tools.map(({ name }) => name)).toEqual([
    "chat",
    "start_conversation",
    "clear_conversation",
    "generate_images",
  ]);
});
