import { readFile } from "node:fs/promises";
import { expect, test } from "vitest";
import { SABOTAGES, sabotagedSource } from "../../scripts/chaos/sabotage.ts";

test.each(Object.keys(SABOTAGES))("--without %s still finds its safeguard", async (name) => {
  const { path, contents } = await sabotagedSource(name);
  expect(contents.length).toBeLessThan((await readFile(path, "utf8")).length);
});
