import fc from "fast-check";
import { expect, test } from "vitest";
import { z } from "zod";
import { MAX_NESTING, readArguments } from "../src/tools/arguments.ts";

const RUNS = { seed: 20261225, numRuns: 300 };

const tool = {
  name: "paint",
  input: {
    prompt: z.string(),
    prompts: z.array(z.string()).optional(),
    count: z.int().optional(),
    wait: z.number().max(45).optional(),
    name: z.string().min(1).optional(),
    weight: z.number().optional(),
    draft: z.boolean().optional(),
    until: z.enum(["all", "any"]).optional(),
    config: z.record(z.string(), z.unknown()).optional(),
    colours: z.array(z.string()).min(1).max(1_000).optional(),
    layers: z
      .array(z.strictObject({ name: z.string().min(1), mode: z.enum(["over"]).optional() }))
      .optional(),
  },
  output: z.object({}),
};

const validArguments = fc.record(
  {
    prompt: fc.oneof(fc.string(), fc.json(), fc.constantFrom("null", "false", "007", " 2 ", "[1]")),
    prompts: fc.array(fc.oneof(fc.string(), fc.json())).map((texts) => [...texts, "a kite"]),
    count: fc.integer(),
    weight: fc.integer().map((number) => number / 8),
    draft: fc.boolean(),
    config: fc.dictionary(fc.constantFrom("a", "b"), fc.oneof(fc.string(), fc.integer()), { minKeys: 1 }),
  },
  { requiredKeys: ["prompt"] },
);

test("arguments mean the same whether or not a host turned them into strings", () => {
  fc.assert(
    fc.property(validArguments, fc.infiniteStream(fc.boolean()), (args, coins) => {
      const sent = Object.entries(args).map(([name, value]) => [
        name,
        typeof value !== "string" && coins.next().value ? JSON.stringify(value) : value,
      ]);
      expect(readArguments(tool, Object.fromEntries(sent))).toEqual(args);
    }),
    RUNS,
  );
});

test("anything at all is either read or refused in words", () => {
  fc.assert(
    fc.property(
      fc.dictionary(fc.constantFrom(...Object.keys(tool.input), "other"), fc.jsonValue()),
      (args) => {
        let outcome = "read";
        try {
          readArguments(tool, args);
        } catch (error) {
          outcome = error.name;
        }
        expect(["read", "LonghaulError"]).toContain(outcome);
      },
    ),
    RUNS,
  );
});

test.each([
  [{ count: null, draft: "", prompts: "null" }, {}],
  [
    { draft: "False", until: "ANY" },
    { draft: false, until: "any" },
  ],
  [{ name: "", until: " ", config: {}, colours: [] }, {}],
  [{ colours: [""], config: "{}" }, {}],
  [{ prompts: [""] }, { prompts: [] }],
  [{ config: { seed: "", mask: null } }, { config: { seed: "", mask: null } }],
  [
    {
      layers: [
        { name: "sky", mode: "" },
        { name: 2, mode: null },
      ],
    },
    { layers: [{ name: "sky" }, { name: "2" }] },
  ],
  [{ wait_for_previous: true, toolCallId: "call_1", random_string: "dummy" }, {}],
  [{ prompts: "a kite" }, { prompts: ["a kite"] }],
  [{ prompts: [300000000000001] }, { prompts: ["300000000000001"] }],
])("reads %j as %j", (given, read) => {
  expect(readArguments(tool, { prompt: "p", ...given })).toEqual({ prompt: "p", ...read });
});

test.each([
  [{}, "prompt is required"],
  [{ prompt: "p", wait: 120 }, "wait is 45 at most"],
  [{ prompt: "p", layers: [{ name: "" }] }, "layers.0.name is empty"],
  [{ prompt: "p", layers: [{ name: "sky", mood: "over" }] }, "mood"],
  [{ prompt: "p", wait_for_previous: true, cuont: 2 }, "has no argument cuont"],
  [{ prompt: "p", colours: Array(1_001).fill("red") }, "<=1000 items"],
  [{ prompt: "p", count: "two" }, "count: Invalid input: expected number"],
  [{ prompt: "p", prompts: '["a kite", ' }, "prompts: Invalid input: expected array"],
  [{ prompt: 2 ** 60 }, "prompt: Invalid input: expected string"],
  [{ prompt: "p", config: `${'{"a":'.repeat(5_000)}1${"}".repeat(5_000)}` }, `${MAX_NESTING} levels`],
])("refuses bad arguments %#", (given, message) => {
  expect(() => readArguments(tool, given)).toThrow(message);
});
