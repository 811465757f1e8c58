import { readFile } from "node:fs/promises";
import { startGemini } from "@longhaul/fakes/gemini";
import { sampleImage } from "@longhaul/fakes/media";
import { testSandbox } from "@longhaul/testing/suite";
import { describe, expect, test } from "vitest";
import { GENERATED, LOOSE } from "./generated-schemas.ts";
import { DIRECT, openVendor, resultsOf, SCHEMA } from "./support.ts";

async function runSheet(args, options) {
  const sandbox = await testSandbox();
  const fake = await sandbox.use(startGemini(options));
  const server = await sandbox.start("mcp-gemini-batch");
  await sandbox.write("kite.png", sampleImage("a kite", { width: 16, height: 16 }));
  const inputFile = await sandbox.write("in.jsonl", '{"text":"a kite","photo":"kite.png"}\n');
  const { batchName } = await server.ok("batch_process", { inputFile, prompt: "{{text}}", ...args });
  const { job, outputFile } = await server.ok("batch_get_status", { batchName, autoPoll: true });
  const readLine = async (path) => JSON.parse(await readFile(path, "utf8"));
  const { text: _text, photo: _photo, error, ...cells } = await readLine(outputFile);
  const sent = fake.batches[0] && (await readLine(fake.batches[0].spec.inputPath)).request;
  return { state: job.state, error, cells, sent };
}

describe("a sheet's batch", () => {
  test.each([[{}], [{ attach: ["photo"] }]])(
    "with %j has its schema where batches honour it",
    async (args) => {
      const { state, sent } = await runSheet({ responseSchema: SCHEMA, ...args });

      expect(state).toBe("succeeded");
      expect(Object.keys(sent.generationConfig).sort()).toEqual(["responseMimeType", "responseSchema"]);
      expect(sent.systemInstruction.parts).toEqual([
        { text: expect.stringContaining(JSON.stringify(SCHEMA)) },
      ]);
      expect(sent.contents[0].parts).toHaveLength(args.attach ? 2 : 1);
    },
  );

  test("has no instruction beside a cache, which Gemini would refuse", async () => {
    const { sent } = await runSheet({
      responseSchema: SCHEMA,
      config: { cachedContent: "cachedContents/a" },
    });
    expect([sent.systemInstruction, sent.generationConfig.responseSchema.type]).toEqual([
      undefined,
      "OBJECT",
    ]);
  });

  test.each(GENERATED)("has a column for each field of %s", async (_name, responseSchema, fields) => {
    const { state, error, cells, sent } = await runSheet({ responseSchema });
    expect([state, Object.keys(cells)], error).toEqual(["succeeded", fields]);
    expect(sent.generationConfig).toHaveProperty("responseSchema");
  });

  test.each(LOOSE)("asks in words alone for a schema with %s", async (_name, responseSchema, fields) => {
    const { state, error, cells, sent } = await runSheet({ responseSchema });
    expect([state, Object.keys(cells)], error).toEqual(["succeeded", fields]);
    expect(sent.generationConfig).toEqual({ responseMimeType: "application/json" });
  });
});

test.each(DIRECT)("%s answers under what the usual generators write", async (name) => {
  const { ask, runBatch, vendor } = await openVendor(name);
  const schemas = name === "anthropic" ? GENERATED : [...GENERATED, ...LOOSE];
  const requests = schemas.map(([prompt, schema]) => ({ prompt, schema }));
  const jobs = await Promise.all(requests.map(ask));
  const rows = vendor.batches ? await resultsOf(await runBatch(requests)) : [];

  expect(jobs.map(({ state, error }) => error ?? state)).toEqual(schemas.map(() => "succeeded"));
  expect(rows.filter(({ problem }) => problem)).toEqual([]);
});

describe("an answer", () => {
  const json = '{"mood":"glad","score":3}';
  const WRAPPED = [
    `\`\`\`json\n${json}\n\`\`\``,
    `\`\`\`JSON\r\n${json}\r\n\`\`\`\n`,
    `\`\`\`${json}\`\`\``,
    `Here it is:\n\`\`\`json\n${json}\n\`\`\`\nAnything else?`,
    `<think>Not \`\`\`{}\`\`\`, then.</think>\n${json}`,
    `\ufeff${json}`,
  ];

  test.each(WRAPPED)("is accepted as %j, in a sheet and by itself", async (answer) => {
    const options = { override: () => ({ answer }) };
    const { state, cells } = await runSheet({ responseSchema: SCHEMA }, options);
    const job = await (await openVendor("compatible", options)).ask({ prompt: "a kite", schema: SCHEMA });

    expect([state, cells, job.facts.answer]).toEqual(["succeeded", JSON.parse(json), json]);
  });

  test.each([`${WRAPPED[0]} or ${WRAPPED[0]}`, '```json\n{"mood":"cross"}\n```', `Not ${json}`])(
    "is refused as %j",
    async (answer) => {
      const { state, error } = await runSheet({ responseSchema: SCHEMA }, { override: () => ({ answer }) });
      expect([state, error]).toEqual(["failed", expect.stringContaining("Raw answer")]);
    },
  );
});
