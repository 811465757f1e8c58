import { answerFor } from "@longhaul/fakes/gemini";
import { expect, test } from "vitest";
import { boughtAgain, wrongRows } from "../../scripts/chaos/row-checks.ts";

const [A, B] = ["t000001", "t000002"];
const charge = (request, delivered = true) => ({ rows: [{ request, delivered, hashes: [`of ${request}`] }] });

test("a row may be bought again only after purchases that were not delivered", () => {
  const findings = (...delivered) => [
    ...boughtAgain({ purchases: delivered.map((each) => charge(A, each)) }),
  ];
  expect(findings(false, false, true)).toEqual([]);
  expect(findings(true, true)).toEqual([`${A} was charged 2 times`]);
  expect(findings(true, false)).toEqual([`${A} was charged 2 times`]);
});

/** The findings for a group of two rows, of which `succeeded` are reported to have a result. */
function findingsIn(role, lines, succeeded = 2) {
  const destination = { folder: "out" };
  const group = {
    id: "lh_1",
    kind: "group",
    label: "rows.csv",
    route: {},
    round: 0,
    state: succeeded === 2 ? "succeeded" : "partial",
    tally: { succeeded },
    destinations: [destination],
    files: [{ role, destination, path: "out/table.csv" }],
  };
  const table = (name, prompts) => ({ table: { name, prompts } });
  return [
    ...wrongRows({
      jobs: [group],
      orders: [table("rows.csv", [A, B]), table("other.csv", [B, A])],
      purchases: [charge(A), charge(B)],
      tables: new Map([["out/table.csv", ["header", ...lines, ""].join("\n")]]),
      files: new Map([A, B].map((tag) => [`out/${tag}.png`, `of ${tag}`])),
    }),
  ].join("\n");
}

test("a results table must give each row its own file", () => {
  const line = (prompt, file = prompt) => `${prompt},${file}.png,succeeded,0,`;
  const failed = `${B},,failed,0,"No, said ""it""\nand left"`;
  expect(findingsIn("table", [line(A), line(B)])).toBe("");
  expect(findingsIn("table", [line(A), failed], 1)).toBe("");
  expect(findingsIn("table", [line(A), failed])).toContain("has 1 results");
  expect(findingsIn("table", [line(A), line(B, A)])).toContain("not what was made for it");
  expect(findingsIn("table", [line(A), line(B, "gone")])).toContain("is missing");
  expect(findingsIn("table", [line(B), line(A)])).toContain("does not list the rows");
});

test("a sheet must give each row its own answer, also where others failed", () => {
  const failed = `${B},,failed: no`;
  expect(findingsIn("answers", [`${A},${answerFor(A)},`, failed], 1)).toBe("");
  expect(findingsIn("answers", [`${A},${answerFor(B)},`, failed], 1)).toContain("another row's answer");
});
