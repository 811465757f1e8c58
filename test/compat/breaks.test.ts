import { expect, test } from "vitest";
import { z } from "zod";
import { brokenArguments, brokenResults } from "./breaks.ts";
import { readFacts, writeFacts } from "./facts.ts";
import { fieldsOf } from "./fields.ts";

const RELEASED = {
  prompt: z.string().max(10),
  count: z.int().min(1).max(4).optional(),
  shape: z.enum(["wide", "tall"]).optional(),
  model: z.string().default("first"),
  rows: z.array(z.object({ key: z.string() })).optional(),
};

const factsOf = (shape, subject = "tool") =>
  fieldsOf(subject, z.toJSONSchema(z.object(shape), { io: "input" }));
const pinned = readFacts(writeFacts(factsOf(RELEASED), { merge: true }));
const after = ({ without, ...change }) =>
  factsOf(
    Object.fromEntries(Object.entries({ ...RELEASED, ...change }).filter(([name]) => name !== without)),
  );
const rows = (shape) => ({ rows: z.array(z.object(shape)).optional() });

// Each row says whether the change breaks those who send these arguments, and those who read this result.
test.for([
  ["no change", {}, false, false],
  ["a new optional field", { seed: z.object({ value: z.int() }).optional() }, false, false],
  ["a new enum value", { shape: z.enum(["wide", "tall", "square"]).optional() }, false, false],
  ["a wider bound", { prompt: z.string().max(11) }, false, false],
  ["a removed field", { without: "count" }, true, true],
  ["a removed nested field", rows({}), true, true],
  ["a removed enum value", { shape: z.enum(["wide"]).optional() }, true, true],
  ["another type", { prompt: z.number() }, true, true],
  ["a new required field", { seed: z.int() }, true, false],
  ["a new required nested field", rows({ key: z.string(), text: z.string() }), true, false],
  ["a field that becomes required", { shape: z.enum(["wide", "tall"]) }, true, false],
  ["a lower maximum", { prompt: z.string().max(9) }, true, false],
  ["a higher minimum", { count: z.int().min(2).max(4).optional() }, true, false],
  ["a new bound", { prompt: z.string().min(1).max(10) }, true, false],
  ["a new pattern", { prompt: z.string().max(10).regex(/a/) }, true, false],
  ["a new enum", { model: z.enum(["first"]).default("first") }, true, false],
  ["another default", { model: z.string().default("second") }, true, false],
  ["a field that becomes optional", { prompt: z.string().max(10).optional() }, false, true],
  ["a field that may be null", { prompt: z.string().max(10).nullable() }, false, true],
  ["a wider type", { count: z.number().min(1).max(4).optional() }, false, true],
])("judges %s", ([, change, breaksCalls, breaksReaders]) => {
  expect(brokenArguments(pinned, after(change), ["tool"])).toHaveLength(Number(breaksCalls));
  expect(brokenResults(pinned, after(change))).toHaveLength(Number(breaksReaders));
});

test("a new tool may have required arguments, and an old one that took none may not", () => {
  const current = factsOf({ id: z.string() }, "other");
  expect(brokenArguments([], current, ["tool"])).toEqual([]);
  expect(brokenArguments([], current, ["other"])).toEqual(["other: id is new and required"]);
});
