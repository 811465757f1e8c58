// Pins what a release offers: pnpm tsx test/compat/pin.ts <commit>
import { existsSync } from "node:fs";
import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { exportsOf } from "./exports.ts";
import { writeFacts } from "./facts.ts";
import { buildRelease, findCommit, PINS } from "./release.ts";
import { serversOf } from "./servers.ts";

const [name] = process.argv.slice(2);
const commit = name && findCommit(name);
if (!commit) throw new Error("Name a commit of this clone");
const folder = join(PINS, commit.slice(0, 7));
if (existsSync(folder)) throw new Error(`${folder} exists, and a release's pins are never rewritten`);

const checkout = await buildRelease(commit);
const lists = { exports: await exportsOf(checkout), ...(await serversOf(checkout)) };
await mkdir(folder);
for (const [list, facts] of Object.entries(lists)) {
  const merge = list === "servers" || list === "results";
  await writeFile(join(folder, `${list}.txt`), writeFacts(facts, { merge }));
}
console.log(`Wrote ${folder}`);
