import { cp } from "node:fs/promises";
import { join } from "node:path";
import { testSandbox } from "@longhaul/testing/suite";
import { execa } from "execa";
import { expect, test } from "vitest";
import { membersOf, ROOT, readJson } from "../../scripts/release/workspace.ts";

const members = [...membersOf("apps"), ...membersOf("packages")];

/** Versions a copy of the manifests with one changeset, and gives the folders of those that it bumped. */
async function bumpedBy(name) {
  const { root, write } = await testSandbox();
  const manifests = members.map(({ folder }) => `${folder}/package.json`);
  for (const file of ["package.json", "pnpm-workspace.yaml", ".changeset/config.json", ...manifests])
    await cp(join(ROOT, file), join(root, file));
  await write(".changeset/fix.md", `---\n"${name}": patch\n---\n\nMend something.\n`);

  const run = execa({ cwd: root, preferLocal: true, localDir: ROOT });
  await run`tsx ${join(ROOT, "scripts/release/bump-apps.ts")}`;
  await run`changeset version`;
  return members
    .filter(({ folder, manifest }) => readJson(root, folder, "package.json").version !== manifest.version)
    .map(({ folder }) => folder);
}

test("a change to one app releases that app alone", async () => {
  expect(await bumpedBy("@longhaul/mcp-sora")).toEqual(["apps/mcp-sora"]);
});

test("a change to a package releases the apps that bundle it, and no other", async () => {
  expect(await bumpedBy("@longhaul/video-tools")).toEqual([
    "apps/mcp-hailuo",
    "apps/mcp-sora",
    "packages/video-tools",
  ]);
});

test("that holds for a package that apps bundle only through another", async () => {
  const apps = membersOf("apps").map(({ folder }) => folder);
  expect(await bumpedBy("@longhaul/http-client")).toEqual([...apps, "packages/http-client"]);
});
