import { expect, test } from "vitest";
import { compileTemplate, nameAddedColumns, readPrompts } from "../src/index.ts";
import { save } from "./files.ts";

test("placeholders match whatever their case and spaces, and values are not expanded again", () => {
  const render = compileTemplate('{{ first_name }} ({{ID}}) as {"a":{"b":1}}', ["id", "First Name"]);
  expect(render([7, " {{id}} $& "])).toBe('{{id}} $& (7) as {"a":{"b":1}}');
});

test.each([
  ["Rate {{reveiw}}", ["id", "review"], /no column "reveiw".*"id", "review"/],
  ["Rate this", ["id", "review"], /no \{\{column\}\} placeholder.*"id", "review"/],
  ["{{ID}}", ["id", "Id"], /could mean any of the columns "id", "Id"/],
])("refuses the template %j", (template, columns, message) => {
  expect(() => compileTemplate(template, columns)).toThrow(message);
});

test.each([
  [["idea"], ["a kite"], "a kite"],
  [["id", "Prompt"], [1, "a kite"], "a kite"],
  [["id", "note", "tags"], [0, null, ["a"]], 'id: 0\ntags: ["a"]'],
])("without a template, columns %j give a sensible prompt", (columns, cells, prompt) => {
  expect(compileTemplate(undefined, columns)(cells)).toBe(prompt);
});

test("added columns collide neither with the input's nor with each other", () => {
  expect(nameAddedColumns(["Answer", "answer_2"], ["answer", "error", "error"])).toEqual([
    "answer_3",
    "error",
    "error_2",
  ]);
});

test("readPrompts stops at its limit, and refuses an empty prompt", async () => {
  const path = await save("id,prompt\n1,kite\n2,canoe\n3,\n");
  expect(await readPrompts(path, { name: "a.csv", template: "A {{prompt}}", limit: 2 })).toEqual({
    prompts: ["A kite", "A canoe"],
    notices: [],
  });
  await expect(readPrompts(path, { name: "a.csv", longest: 4 })).rejects.toThrow(
    "Row 3: The prompt has over 4 characters.",
  );
  await expect(readPrompts(path, { name: "a.csv" })).rejects.toThrow("Row 4: The prompt is empty.");
});

test("readPrompts keeps the rows that fill no placeholder, counts them and names the first", async () => {
  const path = await save("id,a,b\n1,x,\n2, ,\n3,,y\n4,,\n");
  expect(await readPrompts(path, { name: "a.csv", template: "A {{a}}{{b}}" })).toEqual({
    prompts: ["A x", "A ", "A y", "A "],
    notices: [expect.stringContaining("Every placeholder is blank in 2 rows (first: row 3).")],
  });
});
