import { existsSync, readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { describe, expect, test } from "vitest";
import { load, read, refusal, write } from "./files.ts";

const TABLE = [
  ["id", "name", "price"],
  ["007", "Zoë’s café €", "1.5"],
  ["008", "two\nlines", "-2"],
];
const CLEAN = 'id,name,price\n007,Zoë’s café €,1.5\n008,"two\nlines",-2\n';
const windows1252 = (text) => Buffer.from(text.replaceAll("’", "\x92").replaceAll("€", "\x80"), "latin1");
const utf16 = (text) => Buffer.from(text, "utf16le");
const lineEnds = (end) => CLEAN.replace(/(?<!two)\n/g, end);

describe("a file as people save it reads like the clean one", () => {
  test.each(
    Object.entries({
      clean: CLEAN,
      "UTF-8 with a byte-order mark": `\uFEFF${CLEAN}`,
      "UTF-16LE": utf16(`\uFEFF${CLEAN}`),
      "UTF-16BE": utf16(`\uFEFF${CLEAN}`).swap16(),
      "Windows-1252": windows1252(CLEAN),
      semicolons: CLEAN.replaceAll(",", ";"),
      tabs: CLEAN.replaceAll(",", "\t"),
      "a sep= line": `sep=^\r\n${CLEAN.replaceAll(",", "^")}`,
      CRLF: lineEnds("\r\n"),
      CR: lineEnds("\r"),
      "mixed line ends": CLEAN.replace("price\n", "price\r\n"),
      "no final line break": CLEAN.trimEnd(),
      "empty rows": `\n${lineEnds("\n\n,,\n  \n")}`,
      "empty columns at the end": lineEnds(",,\n"),
      "an empty column at the start": `,${lineEnds("\n,")}`,
      "a title": `Price list\n${CLEAN}`,
      "a padded title": `Price list,,\n,,\n${CLEAN}`,
      "a title with a comma, over semicolons": `Prices, May\n${CLEAN.replaceAll(",", ";")}`,
      "a block of details": `Exported,today\nBy,Kim\n\n${CLEAN}`,
      "a code fence": `\`\`\`csv\n${CLEAN}\`\`\`\n`,
      "a title over a header with spaces": `Prices,,\n${CLEAN.replace("id,name,price", "id, name, price")}`,
      "spaces in the header": CLEAN.replace("id,name,price", " id , name,price "),
    }),
  )("%s", async (_name, content) => {
    expect((await read("PRICES.CSV", content)).table).toEqual(TABLE);
  });
});

test.each([
  ["decimal commas", "a;b\n1,5;2,5\n3,5;4,5\n", "a|b / 1,5|2,5 / 3,5|4,5"],
  ["semicolons in a single column", "prompt\nred; blue\ngreen; pink\n", "prompt / red; blue / green; pink"],
  ["a note beside one column", "idea,\nkite,\nboat,red\ncar,\n", "idea|column_2 / kite| / boat|red / car|"],
  ["a title over an indented table", ",,,List,\n,,,a,b\n,,,x,y\n", "a|b / x|y"],
  ["short rows", "a,b,c\n1\n1,2,3\n", "a|b|c / 1|| / 1|2|3"],
  ["repeated and empty headers", "a,A,,a_2\n1,2,3,4\n", "a|A_3|column_3|a_2 / 1|2|3|4"],
  ["an unnamed index column", ",name\nx,Kim\ny,Lee\n", "column_1|name / x|Kim / y|Lee"],
  ["group names over the header", "Who,,,What,\na,b,c,d,e\n1,2,3,4,5\n", "a|b|c|d|e / 1|2|3|4|5"],
  ["an inch mark", 'a,b\n5" nail,1\n6" nail,2\n', 'a|b / 5" nail|1 / 6" nail|2'],
  ["stray quotes", 'a,b\n"Stop" she said,"x,y"\n1,"z"\n', 'a|b / "Stop" she said|x,y / 1|z'],
])("reads %s", async (_name, content, expected) => {
  const { table } = await read("a.csv", content);
  expect(table.map((row) => row.join("|")).join(" / ")).toBe(expected);
});

test("numbers rows as a spreadsheet shows them", async () => {
  const { rows } = await read("a.csv", 'Title\n\na,b\n1,"x\ny"\n\n2,z\n');
  expect(rows.map((row) => row.number)).toEqual([4, 6]);
});

test.each([
  ["an unclosed quote", 'a,b\n1,2\n3,"open\n4,5\n', /^Row 3: .*quote that is not closed/],
  ["an unclosed quote before a closed one", 'a,b\n1,"open\n2,"shut"\n', /^Row 2: .*quote that is not closed/],
  ["an unclosed quote in the header", '"a,b\n1,2\n', /^Row 1: .*quote that is not closed/],
  [
    "a long row",
    "a,b\n1,2\n3,4,5\n",
    /^Row 3: The row has more cells than the header: 3 against 2\. Delete the extra cells.*Put double quotes/,
  ],
  [
    "unquoted commas in one column",
    "prompt\nA cat, asleep\nA dog, wet\n",
    /^Row 2: The row has more cells than the header: 2 against 1/,
  ],
  ["a header alone", "a,b\n", /no rows below its header \("a", "b"\)/],
  ["an empty file", "", /no rows\./],
  ["UTF-16 without a mark", utf16("a,b\n1,2\n"), /zero bytes.*`encoding`/],
])("refuses %s", async (_name, content, message) => {
  expect(await refusal("a.csv", content)).toMatch(message);
});

describe("encodings", () => {
  const filler = "1,plain text\n".repeat(20_000);

  test.each([
    ["windows-1252", windows1252],
    ["utf-8", Buffer.from],
  ])("finds %s from one late character", async (encoding, encode) => {
    const { table, layout } = await read("a.csv", encode(`a,b\n${filler}2,5 €\n`));
    expect([layout.encoding, table.at(-1)]).toEqual([encoding, ["2", "5 €"]]);
  });

  test.each(["ñ\né\n", "élève São\n", "é"])("reads a short Windows-1252 file, %j", async (text) => {
    expect((await read("a.txt", windows1252(text))).cells.flat()).toEqual(text.trim().split("\n"));
  });

  test("refuses a file that changes encoding, rather than replace characters", async () => {
    const content = Buffer.concat([Buffer.from(`a,b\n0,é\n${filler}`), windows1252("2,café\n")]);
    expect(await refusal("a.csv", content)).toMatch(/not valid utf-8.*`encoding`/);
  });

  test("takes the caller's encoding, and refuses an unknown one", async () => {
    const content = Buffer.from([0x61, 0x0a, 0x94, 0x4c]);
    expect((await read("a.csv", content, { encoding: "Shift_JIS" })).table).toEqual([["a"], ["猫"]]);
    expect(await refusal("a.csv", content, { encoding: "klingon" })).toMatch(/"klingon", is not supported/);
  });
});

test("text is one row for each line that is not blank, and is written as CSV", async () => {
  const { rows, layout, columns } = await read("notes.MD", '\uFEFFa, "b"\r\n\r\n  \rc\nd');
  expect(rows).toEqual([
    { number: 1, cells: ['a, "b"'] },
    { number: 4, cells: ["c"] },
    { number: 5, cells: ["d"] },
  ]);
  const path = await write(layout, [...columns, "answer"], [["c", "yes"]]);
  expect(readFileSync(path, "utf8")).toBe("\uFEFFtext,answer\r\nc,yes\r\n");
});

test("output keeps the delimiter, disarms formulas and leaves numbers alone", async () => {
  const { layout } = await read("a.csv", "a;b\n1;2\n");
  const rows = [
    ["=1+1", "-5"],
    ["@SUM(A1)", -2.5],
    ["-2+3", "-1,5"],
    ["\t+A1\nx", "-1e-7"],
    ["a,=B1", { tags: [1] }],
    [null],
  ];
  expect(readFileSync(await write(layout, ["=a", "b"], rows), "utf8").split("\r\n")).toEqual([
    "\uFEFF'=a;b",
    "'=1+1;-5",
    "'@SUM(A1);-2.5",
    `'-2+3;"-1,5"`,
    `"'\t+A1\nx";-1e-7`,
    '"a,=B1";"{""tags"":[1]}"',
    ";",
    "",
  ]);
});

const spectrum = fileURLToPath(new URL("../../../../shared/samples/csv-spectrum/", import.meta.url));

test("reads all of csv-spectrum", async ({ skip }) => {
  skip(!existsSync(spectrum), "the csv-spectrum samples are not present");
  for (const name of readdirSync(`${spectrum}csvs`)) {
    const { columns, cells } = await load(`${spectrum}csvs/${name}`, name);
    const records = cells.map((row) => Object.fromEntries(columns.map((column, at) => [column, row[at]])));
    expect(records, name).toEqual(
      JSON.parse(readFileSync(`${spectrum}json/${name.replace(".csv", ".json")}`, "utf8")),
    );
  }
});
