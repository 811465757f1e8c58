import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
import { answerFor, embeddingFor, imageFor, type Outcome } from "../src/gemini/index.ts";
import { ask, connect, jsonl, MODEL } from "./gemini-client.ts";

const rowsOf = (count: number) =>
  Array.from({ length: count }, (_, index) => ({ key: `k${index}`, request: ask(`Row ${index}`) }));
const oneRequest = { requests: { requests: [{ request: ask("Hi") }] } };

describe("through the official SDK", () => {
  it("uploads, creates, gets, lists and downloads, with shuffled results that join by key", async () => {
    const { fake, sdk, upload, finished } = await connect({ redirectDownloads: true });
    const folder = mkdtempSync(join(tmpdir(), "gemini-test-"));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    const rows = rowsOf(5000);

    const file = await upload(jsonl(rows));
    const { name = "" } = await sdk.batches.create({ model: MODEL, src: file.name ?? "" });
    await finished(name);
    const job = await sdk.batches.get({ name });
    const downloadPath = join(folder, "results.jsonl");
    await sdk.files.download({ file: job.dest?.fileName ?? "", downloadPath });

    expect(job.state).toBe("JOB_STATE_SUCCEEDED");
    expect((await sdk.batches.list()).page.map((listed) => listed.name)).toEqual([name]);
    expect(fake.charges).toMatchObject([{ kind: "batch", id: name, rows: 5000 }]);
    const results = readFileSync(downloadPath, "utf8")
      .trimEnd()
      .split("\n")
      .map((line) => JSON.parse(line));
    const answers = results.map(({ key, response }) => [key, response.candidates[0].content.parts[0].text]);
    expect(answers.map(([key]) => key)).not.toEqual(rows.map(({ key }) => key));
    expect(answers.sort()).toEqual(rows.map(({ key }, index) => [key, answerFor(`Row ${index}`)]).sort());
  });

  it("embeds a file, which the SDK names in snake case", async () => {
    const { sdk, send, upload, finished } = await connect();
    const request = {
      content: { parts: [{ text: "Hi" }] },
      task_type: "CLUSTERING",
      output_dimensionality: 128,
    };
    const file = await upload(jsonl([{ key: "e1", request }]));
    const model = "gemini-embedding-001";
    const job = await sdk.batches.createEmbeddings({ model, src: { fileName: file.name } });
    const { response } = await finished(job.name ?? "");

    expect(response["@type"]).toMatch(/\.EmbedContentBatchOutput$/);
    expect(await (await send(`/v1beta/${response.responsesFile}:download?alt=media`)).json()).toEqual({
      key: "e1",
      response: { embedding: { values: embeddingFor("Hi", model, 128) }, tokenCount: "1" },
    });
  });
});

const recording = new URL("../../../../shared/samples/gemini-recordings/batch-inline.json", import.meta.url);

it("has the fields of real traffic", async ({ skip }) => {
  skip(!existsSync(recording), "The recordings are not beside this checkout.");
  const [created, , done] = JSON.parse(readFileSync(recording, "utf8"));
  const shapeOf = (value: unknown) =>
    JSON.parse(JSON.stringify(value), (key, field) => {
      if (key === "serviceTier" || key === "thoughtSignature") return undefined;
      return typeof field === "object" || key === "@type" || key === "state" ? field : typeof field;
    });
  const { call, finished } = await connect();
  const { body } = await call("POST", "models/gemini-2.5-flash:batchGenerateContent", created.request.body);

  expect(shapeOf(body)).toEqual(shapeOf(created.response.body));
  expect(shapeOf(await finished(body.name))).toEqual(shapeOf(done.response.body));
});

describe("rows", () => {
  it("end as the test orders", async () => {
    const outcomes: Outcome[] = [
      { answer: "prose" },
      "error",
      "blocked",
      "cut-off",
      "missing",
      "repeated",
      "keyless",
      "unreadable",
    ];
    const { run } = await connect({ shuffle: false, override: ({ index }) => outcomes[index] });
    const { operation, lines } = await run(rowsOf(8));

    expect(() => JSON.parse(lines.pop() ?? "")).toThrow(SyntaxError);
    const results = lines.map((line) => JSON.parse(line));
    expect(results.map(({ key }) => key)).toEqual(["k0", "k1", "k2", "k3", "k5", "k5", undefined]);
    expect(results.slice(0, 4)).toMatchObject([
      { response: { candidates: [{ content: { parts: [{ text: "prose" }] } }] } },
      { error: { code: 13 } },
      { response: { promptFeedback: { blockReason: "SAFETY" } } },
      { response: { candidates: [{ finishReason: "MAX_TOKENS" }] } },
    ]);
    expect(operation.metadata.batchStats).toEqual({
      requestCount: "8",
      successfulRequestCount: "7",
      failedRequestCount: "1",
    });
  });

  it("fail by themselves in a file, and refuse the whole create inline", async () => {
    const { fake, run, create } = await connect({ shuffle: false });
    const request = ask("Hi", { thinkingConfig: {} });
    expect(await create({ requests: { requests: [{ request }] } })).toMatchObject({
      status: 400,
      body: { error: { message: expect.stringContaining('Unknown name "thinkingConfig"') } },
    });
    expect(fake.charges).toEqual([]);

    const { lines } = await run([{ key: "bad", request }, "{half", ...rowsOf(1)]);
    const results = lines.map((line) => JSON.parse(line));
    expect(results.map(({ key, error }) => [key, error?.code])).toEqual([
      ["bad", 3],
      [undefined, 3],
      ["k0", undefined],
    ]);
  });

  it("can be images, or padded answers", async () => {
    const options = { imageScale: 0.1, answerLength: 600 };
    const { run } = await connect(options);
    const partsOf = ({ lines }: { lines: string[] }) =>
      JSON.parse(lines[0] ?? "").response.candidates[0].content.parts;

    expect(partsOf(await run(rowsOf(1)))[0].text).toHaveLength(600);
    expect(partsOf(await run(rowsOf(1), "gemini-nano-banana-2.1"))[1].inlineData.data).toBe(
      Buffer.from(imageFor("Row 0", {}, options).bytes()).toString("base64"),
    );
  });

  it("ignore responseJsonSchema", async () => {
    const { create, finished } = await connect();
    const generationConfig = {
      responseMimeType: "application/json",
      responseJsonSchema: { type: "integer" },
    };
    const { body } = await create({ requests: { requests: [{ request: ask("Hi", { generationConfig }) }] } });
    const [{ response }] = (await finished(body.name)).response.inlinedResponses.inlinedResponses;
    expect(JSON.parse(response.candidates[0].content.parts[0].text)).toEqual({ answer: answerFor("Hi") });
  });
});

describe("a batch", () => {
  it("waits for 30 hours, then expires without results", async () => {
    const age = 30 * 3_600_000;
    const { fake, create, call } = await connect({ batchMs: Infinity, batchAgeMs: age });
    const { name } = (await create(oneRequest)).body;
    const { metadata } = (await call("GET", name)).body;
    expect(metadata.state).toBe("BATCH_STATE_PENDING");
    expect(Date.now() - Date.parse(metadata.createTime)).toBeGreaterThanOrEqual(age);

    fake.batches[0]?.end("EXPIRED");
    const { body } = await call("GET", name);
    expect(body).toMatchObject({ done: true, metadata: { state: "BATCH_STATE_EXPIRED" } });
    expect(body.response).toBeUndefined();
  });

  it.each([
    [false, "BATCH_STATE_CANCELLED", 1],
    [true, "BATCH_STATE_SUCCEEDED", undefined],
  ])("with ignoreCancel %s ends %s after a cancel", async (ignoreCancel, state, code) => {
    const { fake, sdk, create, finished } = await connect({ batchMs: Infinity, ignoreCancel });
    const { name } = (await create(oneRequest)).body;
    await sdk.batches.cancel({ name });
    fake.options.batchMs = 0;
    const { metadata, error } = await finished(name);
    expect([metadata.state, error?.code]).toEqual([state, code]);
  });

  it("made from a file can end with inline results, under the other prefix", async () => {
    const { upload, create, finished } = await connect({ inlineResults: true, statePrefix: "JOB_STATE_" });
    const { body } = await create({ file_name: (await upload(jsonl(rowsOf(1)))).name });
    expect((await finished(body.name)).metadata).toMatchObject({
      state: "JOB_STATE_SUCCEEDED",
      output: { inlinedResponses: { inlinedResponses: [{ metadata: { key: "k0" } }] } },
    });
  });

  it("is listed newest first, in pages, after the lag and until deleted", async () => {
    const { fake, sdk, create, call } = await connect({ listLagMs: Infinity });
    const names = [];
    for (let made = 0; made < 4; made++) names.unshift((await create(oneRequest)).body.name);
    expect((await call("GET", "batches")).body).toEqual({});

    fake.options.listLagMs = 0;
    await sdk.batches.delete({ name: names[0] });
    const listed = [];
    for await (const { name } of await sdk.batches.list({ config: { pageSize: 2 } })) listed.push(name);
    expect(listed).toEqual(names.slice(1));
    expect((await call("GET", names[0])).status).toBe(404);
    expect(fake.charges).toHaveLength(4);
  });

  it("is refused while the queue is full", async () => {
    const { fake, create } = await connect({ batchMs: Infinity, maxActiveBatches: 1 });
    expect([(await create(oneRequest)).status, (await create(oneRequest)).status]).toEqual([200, 429]);
    expect(fake.charges).toHaveLength(1);
  });

  it("has a result file whose id is too long to get or delete", async () => {
    const { run, call } = await connect();
    const name = (await run(rowsOf(1))).operation.response.responsesFile;
    expect([(await call("GET", name)).status, (await call("DELETE", name)).status]).toEqual([400, 400]);
  });

  it("leaves nothing on disk when the fake closes while it runs", async () => {
    const { fake, upload, create } = await connect();
    await create({ fileName: (await upload(jsonl(rowsOf(20_000)))).name });
    const folder = dirname(fake.uploads()[0]?.path ?? "");
    await fake.close();
    expect(existsSync(folder)).toBe(false);
  });
});
