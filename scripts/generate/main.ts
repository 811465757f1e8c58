// Writes the listings and the manual's tables from the tools and catalogs. With --check it only reports drift.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { ROOT } from "../release/workspace.ts";
import { generatedFiles } from "./files.ts";

const { values } = parseArgs({ options: { check: { type: "boolean" } } });

for (const [name, content] of await generatedFiles()) {
  const path = join(ROOT, name);
  if (existsSync(path) && readFileSync(path, "utf8") === content) continue;
  if (values.check) {
    console.error(`${name} is out of date. Run pnpm generate`);
    process.exitCode = 1;
  } else {
    writeFileSync(path, content);
    console.log(`Wrote ${name}`);
  }
}
