import { readFile } from "node:fs/promises";
import fc from "fast-check";
import { expect, test } from "vitest";
import { parseDelimited } from "../src/delimited/parse.ts";
import { outputExtension } from "../src/index.ts";
import { load, read, write } from "./files.ts";

const RUNS = { seed: 20261225, numRuns: 30 };
const COLUMNS = ["id", "left", "right"];
const LAYOUTS = [
  { format: "csv", encoding: "utf-8", delimiter: "," },
  { format: "csv", encoding: "utf-8", delimiter: ";" },
  { format: "tsv", encoding: "utf-8", delimiter: "\t" },
  { format: "json", encoding: "utf-8", isArray: true },
  { format: "jsonl", encoding: "utf-8", isArray: false },
  { format: "xlsx", sheet: "<R&D>", date1904: false },
];
const pieces = (...choices) => fc.array(fc.constantFrom(...choices)).map((parts) => parts.join(""));
const text = pieces(...'aé猫😀0 ,;|\t\n"\\<&\x01', "\r\n", "\rx", "x=", "_x0041_", "_x0041", "]]>");

test.each(LAYOUTS)("text survives writing and reading as %j", async (layout) => {
  const property = fc.asyncProperty(fc.array(fc.tuple(text, text), { minLength: 1 }), async (pairs) => {
    const rows = pairs.map((pair, at) => [`00${at}`, ...pair]);
    const output = await load(await write(layout, COLUMNS, rows), `a${outputExtension(layout)}`);
    expect(output.table).toEqual([COLUMNS, ...rows]);
    expect(output.layout).toEqual(layout);
  });
  await fc.assert(property, RUNS);
});

test.each(LAYOUTS)("many chunks of rows survive as %j", async (layout) => {
  const rows = fc
    .sample(fc.tuple(text, text), { ...RUNS, numRuns: 5000 })
    .map((pair, at) => [`${at}`, ...pair]);
  const output = await load(await write(layout, COLUMNS, rows), `a${outputExtension(layout)}`);
  expect(output.cells).toEqual(rows);
});

test.each(LAYOUTS)("a failure of the rows fails the write as %j", async (layout) => {
  async function* rows() {
    yield ["1", "a", "b"];
    throw new Error("no more rows");
  }
  await expect(write(layout, COLUMNS, rows())).rejects.toThrow("no more rows");
});

test("any JSON value survives", async () => {
  const property = fc.asyncProperty(fc.array(fc.unicodeJsonValue(), { minLength: 1 }), async (values) => {
    const source = JSON.stringify(values.map((value, id) => ({ id, value })));
    const { layout, columns, cells } = await read("a.json", source);
    expect(JSON.parse(await readFile(await write(layout, columns, cells), "utf8"))).toEqual(
      JSON.parse(source),
    );
  });
  await fc.assert(property, RUNS);
});

test("CSV parses alike wherever its chunks end, stray quotes included", async () => {
  async function parse(chunks) {
    const rows = [];
    for await (const batch of parseDelimited(chunks, { delimiter: ",", newline: "\n" })) rows.push(...batch);
    return rows;
  }
  const outcome = (chunks) => parse(chunks).catch((error) => error.message);
  const property = fc.asyncProperty(
    fc.array(pieces("a", " ", ",", "\n", "\r\n", '"', '"b"')),
    async (chunks) => {
      expect(await outcome(chunks)).toEqual(await outcome([chunks.join("")]));
    },
  );
  await fc.assert(property, { ...RUNS, numRuns: 1000 });
});
