import { readFile } from "node:fs/promises";
import { describe, expect, test } from "vitest";
import { BATCHED, openVendor, resultsOf, SCHEMA } from "./support.ts";

const object = (properties, more) => ({
  type: "object",
  properties,
  required: Object.keys(properties),
  ...more,
});

/** What people and zod write. One field is named like a keyword, and is to be left alone. */
const RICH = object(
  {
    kind: { const: "toy" },
    stars: { enum: [2, 4] },
    minimum: { type: ["string", "null"], maxLength: 8, description: "A short name" },
    made: { type: "string", format: "date" },
    parts: { type: "array", minItems: 3, items: { $ref: "#/$defs/part" } },
    either: { oneOf: [{ type: "boolean" }, { type: "number", exclusiveMinimum: 20 }] },
    old: { type: "STRING", nullable: true },
  },
  {
    $schema: "https://json-schema.org/draft/2020-12/schema",
    additionalProperties: false,
    $defs: { part: SCHEMA },
  },
);
const TREE = object({ children: { type: "array", items: { $ref: "#" } } });
/** Written out, it has a billion parts. */
const DOUBLING = object(
  { top: { $ref: "#/$defs/0" } },
  {
    $defs: Object.fromEntries(
      Array.from({ length: 31 }, (_, level) => {
        const next = { $ref: `#/$defs/${level + 1}` };
        return [level, level < 30 ? object({ left: next, right: next }) : { type: "string" }];
      }),
    ),
  },
);

describe.each(BATCHED)("%s", (name) => {
  test.each([
    ["every kind of keyword", RICH],
    ["optional fields", { ...SCHEMA, required: ["mood"] }],
  ])("answers under a schema with %s, directly and in a batch", async (_what, schema) => {
    const { ask, runBatch } = await openVendor(name);
    const job = await ask({ prompt: "a kite", schema });
    const [row] = await resultsOf(await runBatch([{ prompt: "a kite", schema }]));

    expect([job.error, row.problem]).toEqual([undefined, undefined]);
    for (const text of [job.facts.answer, row.text])
      expect(Object.keys(JSON.parse(text))).toEqual(Object.keys(schema.properties));
  });
});

test.each([
  [RICH, true],
  [TREE, true],
  [{ ...SCHEMA, required: ["mood"] }, false],
  [object({ tags: { type: "object" } }), false],
])("OpenAI's strict mode is used where it changes no meaning, case %#", async (schema, strict) => {
  const { ask, fake } = await openVendor("openai");
  expect((await ask({ prompt: "a kite", schema })).state).toBe("succeeded");
  expect(fake.requests.at(-1).body.response_format.json_schema.strict).toBe(strict);
});

test.each([
  ["openai", { type: "array", items: SCHEMA }, "describes an object"],
  ["anthropic", TREE, "cannot follow the schema's reference to #"],
  ["anthropic", DOUBLING, "over 20000 parts"],
  ["anthropic", object({ tags: { type: "object" } }), "names every field"],
])("%s refuses in the quote a schema that it cannot be given, case %#", async (name, schema, reason) => {
  const { vendor, model, call } = await openVendor(name);
  await expect(vendor.batches.quoteRow({ model, prompt: "a kite", schema }, call)).rejects.toThrow(reason);
});

test("a Gemini batch gets its schema in the field that batches honour", async () => {
  const { startBatch, fake } = await openVendor("gemini", { batchMs: Infinity });
  await startBatch([{ prompt: "a kite", schema: SCHEMA }]);
  await expect.poll(() => fake.charges.length).toBe(1);
  const uploaded = await readFile(fake.uploads()[0].path, "utf8");
  expect(JSON.parse(uploaded).request.generationConfig).toEqual({
    maxOutputTokens: 16_000,
    responseMimeType: "application/json",
    responseSchema: {
      type: "OBJECT",
      properties: {
        mood: { type: "STRING", enum: ["glad", "sad"] },
        score: { type: "INTEGER", minimum: 1, maximum: 5 },
      },
      required: ["mood", "score"],
      propertyOrdering: ["mood", "score"],
    },
  });
});

test("a compatible server's model is shown the schema, and OpenRouter is told to honour it", async () => {
  const { vendor, model, call, fake } = await openVendor("compatible");
  const purchase = { id: "job-1", request: { model, prompt: "a kite", system: "Be brief", schema: SCHEMA } };
  await vendor.direct.submit(purchase, call);
  // Only the name changes: the client still leads to the fake.
  await vendor.direct.submit(purchase, { ...call, baseUrl: "https://openrouter.ai/api/v1" });

  const [local, routed] = fake.requests.map(({ body }) => body);
  expect(local.messages[0].content).toMatch(/^Be brief\n\n.*"glad"/);
  expect([local.provider, routed.provider]).toEqual([undefined, { require_parameters: true }]);
});
