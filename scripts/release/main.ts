// Fills release/ with every package's tarball and, given --mcpb, every app's bundle. It publishes nothing.
import { mkdtemp, readdir, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { installForDesktops, packBundle, packTarballs } from "./pack.ts";
import { membersOf, ROOT } from "./workspace.ts";

const { values } = parseArgs({ options: { mcpb: { type: "boolean" } } });
const destination = join(ROOT, "release");

await rm(destination, { recursive: true, force: true });
await packTarballs(destination);
if (values.mcpb) {
  const scratch = await mkdtemp(join(tmpdir(), "longhaul-libsql-"));
  const nodeModules = await installForDesktops(scratch);
  for (const app of membersOf("apps")) await packBundle(app, nodeModules, destination);
  await rm(scratch, { recursive: true, force: true });
}
for (const name of await readdir(destination)) console.log(join("release", name));
