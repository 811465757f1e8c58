import { truncate } from "node:fs/promises";
import { tmpdir } from "node:os";
import { expect, test } from "vitest";
import { LIMITS, openSheet } from "../src/index.ts";
import { newPath, read, refusal, save } from "./files.ts";
import { textRows, workbook } from "./workbooks.ts";

const huge = "x".repeat(LIMITS.rowCharacters + 100_000);
const keys = (count) => Array.from({ length: count }, (_, at) => `c${at}`);

test.each(Object.entries(LIMITS.fileBytes))("refuses too large a %s file", async (format, limit) => {
  const path = await save("");
  await truncate(path, limit + 1);
  const name = `a.${format === "text" ? "txt" : format}`;
  await expect(openSheet(path, { name })).rejects.toThrow(`over the limit of ${limit / 2 ** 20} MiB`);
});

test.each([
  ["a long CSV row", "a.csv", () => `a,b\n1,${huge}\n`, /^Row 2: The row is longer/],
  [
    "a quote that never ends",
    "a.csv",
    () => `a,b\n1,"${huge.replaceAll("xxxx", "1,2\n")}`,
    /^Row 2: .*never closed/,
  ],
  ["a long line", "a.txt", () => `a\n${huge}`, /^Row 2: The row is longer/],
  ["a long JSON row", "a.json", () => `["a","${huge}"]`, /^Row 2: The row is longer/],
  ["a long xlsx row", "a.xlsx", () => workbook({ S: textRows(["a"], [huge]) }), /^Row 2: The row is longer/],
  [
    "a long shared string",
    "a.xlsx",
    () => workbook({ S: "" }, { strings: `<si><t>${huge}</t></si>` }),
    /cell is longer/,
  ],
  ["many CSV columns", "a.csv", () => `${keys(1001)}\n${keys(1001)}`, /limit of 1000 columns/],
  ["many JSON keys", "a.jsonl", () => keys(1001).map((key) => `{"${key}":1}\n`), /^Row 1001: .*1000 columns/],
  ["a far xlsx cell", "a.xlsx", () => workbook({ S: '<row><c r="XFD1"><v>1</v></c></row>' }), /1000 columns/],
  ["many rows", "a.txt", () => `${"\n".repeat(LIMITS.rows)}a\n`, /limit of 5000000 rows/],
  ["deep JSON", "a.json", () => "[".repeat(100_000), /deeper than the limit of 64/],
  ["deep XML", "a.xlsx", () => workbook({ S: "<a>".repeat(100) }), /deeper than the limit of 64/],
  [
    "many values in a JSON row",
    "a.json",
    () => `{"rows":[${"0,".repeat(100_001)}0]}`,
    /save that list alone/,
  ],
  [
    "shared strings that unpack too far",
    "a.xlsx",
    () => workbook({ S: "" }, { strings: " ".repeat(LIMITS.xlsxSharedStringsBytes) }),
    /Unpacked, the workbook's xl\/strings.xml is \d+ MiB, over the limit/,
  ],
  ["an unknown extension", "a.xls", () => "", /"a.xls" is not in a supported format.*\.xlsx/],
])("refuses %s", async (_name, name, content, message) => {
  expect(await refusal(name, await content())).toMatch(message);
});

test.each([
  [LIMITS.xlsxSheetBytes + 1, /xl\/S.xml is \d+ MiB, over the limit/],
  [100, /not a readable xlsx workbook \(too many bytes/],
])("refuses a worksheet whose size is given as %i", async (size, message) => {
  const content = await workbook({ S: " ".repeat(100_000) });
  // In the zip's directory, an entry's unpacked size stands 22 bytes before its name.
  content.writeUInt32LE(size, content.lastIndexOf("xl/S.xml") - 22);
  expect(await refusal("a.xlsx", content)).toMatch(message);
});

test("reads a file at the limit of columns", async () => {
  expect((await read("a.csv", `${keys(1000)}\n${keys(1000)}`)).columns).toEqual(keys(1000));
});

test("refuses a missing file and a folder", async () => {
  await expect(openSheet(newPath(), { name: "a.csv" })).rejects.toThrow(/cannot be read.*Check the path/);
  await expect(openSheet(tmpdir(), { name: "a.csv" })).rejects.toThrow(/not a regular file/);
});

test("lets the event loop turn while it reads", async () => {
  const sheet = await openSheet(await save(`a,b\n${"1,some text\n".repeat(100_000)}`), { name: "a.csv" });
  let sinceTurn = 0;
  let longest = 0;
  for await (const _row of sheet.rows()) {
    if (sinceTurn++ === 0) setImmediate(() => (sinceTurn = 0));
    longest = Math.max(longest, sinceTurn);
  }
  expect(longest).toBeLessThan(20_000);
});
