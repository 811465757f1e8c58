import { join } from "node:path";
import { testSandbox } from "@longhaul/testing/suite";
import { expect, test } from "vitest";
import { folderAsSheet } from "../../packages/workflows/src/attach/folder.ts";

test.each([
  [["a.pdf", "b.pdf"], true],
  [["2026/a.pdf", "b.pdf"], false],
  [["2025/a.pdf", "2025-old/b.pdf"], false],
])("the files %j are named after the folder that holds them all", async (names, isFlat) => {
  const { root } = await testSandbox();
  const inputs = { stagingPath: async () => join(root, "staged"), keepFile: async (name) => ({ name }) };
  const paths = names.map((name) => join(root, "invoices", name));
  const { input, reading } = await folderAsSheet(paths, { attaches: true }, inputs);

  expect(input.name).toBe("invoices.csv");
  expect(reading[0].includes("Subfolders are read only")).toBe(isFlat);
});
