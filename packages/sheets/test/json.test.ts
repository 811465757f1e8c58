import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { read, refusal, write } from "./files.ts";

test.each([
  ["a.json", '\uFEFF [{"a":1}, null, {}, {"b":"x","a":2}]'],
  ["a.json", '{"a":1}\n{"b":"x","a":2}'],
  ["a.jsonl", '{"a":1}\r\n\r\n{"b":"x","a":2}\r\n'],
  ["a.NDJSON", '{\n  "a": 1\n}\n{"b":"x","a":2}'],
  ["a.jsonl", '[{"a":1},{"b":"x","a":2}]'],
])("%s holding %j has the keys of all its rows as columns", async (name, content) => {
  const { columns, cells } = await read(name, content);
  expect(columns).toEqual(["a", "b"]);
  expect(cells).toEqual([
    [1, undefined],
    [2, "x"],
  ]);
});

test("a lone object is one row, and items that are not objects are text", async () => {
  expect((await read("a.json", '{"a":[1,2]}')).table).toEqual([["a"], ["[1,2]"]]);
  expect((await read("a.json", '["kite",[1],7]')).table).toEqual([["text"], ["kite"], ["[1]"], ["7"]]);
  expect((await read("a.jsonl", '"kite"\n7')).table).toEqual([["text"], ["kite"], ["7"]]);
});

test("output keeps values, types and the spelling of numbers", async () => {
  const fields = '"id":12345678901234567891,"n":[1.50,1e999,null],"__proto__":{"ok":true},"f":"=1","z":null';
  const { layout, columns, cells, table } = await read("a.jsonl", `{${fields}}\n{"id":"007"}\n`);
  expect(table[1][0]).toBe("12345678901234567891");
  const rows = cells.map((row) => [...row, 5]);
  expect(readFileSync(await write(layout, [...columns, "answer"], rows), "utf8")).toBe(
    `{${fields},"answer":5}\n{"id":"007","answer":5}\n`,
  );
});

test.each([
  ["a.jsonl", '{"a":1}\n{"a":\n', /^Row 2: The JSON is not valid: the file ends too early/],
  ["a.jsonl", '{"a":1}\n{"a":1\n{"a":2}\n', /^Row 2: The JSON is not valid/],
  ["a.json", '[{"a":1},{"a":NaN}]', /^Row 2: The JSON is not valid: Unexpected "N"\. Look for/],
  ["a.json", '[{"a":1}', /ends too early/],
  ["a.json", '[{"a":1}] {"a":2}', /more follows the end of the array/],
  ["a.json", '[{"a":1}] [{"a":2}]', /more follows the end of the array/],
  ["a.json", "[]", /no rows/],
])("refuses %s holding %j", async (name, content, message) => {
  expect(await refusal(name, content)).toMatch(message);
});
