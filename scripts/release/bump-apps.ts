// Runs before `changeset version`. An app lists what it bundles as devDependencies, so that users install none of
// it, and Changesets releases nothing for a devDependency. This gives such apps a changeset of their own.
import readChangesets from "@changesets/read";
import writeChangeset from "@changesets/write";
import { type Manifest, membersOf } from "./workspace.ts";

const NEVER_BUNDLED = "@longhaul/testing";

const root = process.cwd();
const packages = new Map(membersOf("packages", root).map(({ manifest }) => [manifest.name, manifest]));

function bundledBy({ devDependencies = {} }: Manifest): Set<string> {
  const names = new Set(Object.keys(devDependencies).filter((name) => name !== NEVER_BUNDLED));
  // A set's iteration takes in what is added on the way.
  for (const name of names)
    for (const next of Object.keys(packages.get(name)?.dependencies ?? {})) names.add(next);
  return names;
}

for (const { summary, releases } of await readChangesets(root)) {
  const released = releases.filter(({ type }) => type !== "none").map(({ name }) => name);
  const apps = membersOf("apps", root).filter(
    ({ manifest }) =>
      !released.includes(manifest.name) && released.some((name) => bundledBy(manifest).has(name)),
  );
  const patches = apps.map(({ manifest: { name } }) => ({ name, type: "patch" as const }));
  if (patches.length > 0) await writeChangeset({ summary, releases: patches }, root);
}
