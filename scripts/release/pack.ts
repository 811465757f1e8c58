import { cp, mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { packExtension } from "@anthropic-ai/mcpb";
import { execa } from "execa";
import { type Manifest, type Member, publicMembers, ROOT, readJson } from "./workspace.ts";

/** The builds of SQLite that a desktop can need. One bundle holds them all, and so installs anywhere. */
const DESKTOPS = ["darwin-arm64", "darwin-x64", "win32-x64-msvc", "linux-x64-gnu"];

/** Puts the tarball of every public package in the folder. They must have been built. */
export async function packTarballs(destination: string): Promise<void> {
  const filters = publicMembers().flatMap(({ manifest }) => ["--filter", manifest.name]);
  await execa("pnpm", [...filters, "pack", "--pack-destination", destination], { cwd: ROOT });
}

/** Installs libsql in the folder, with its binary for every desktop, and gives the path of `node_modules`. */
export async function installForDesktops(folder: string): Promise<string> {
  const version = readJson<Manifest>(ROOT, "package.json").dependencies?.libsql;
  const names = ["libsql", ...DESKTOPS.map((desktop) => `@libsql/${desktop}`)];
  const dependencies = Object.fromEntries(names.map((name) => [name, version]));
  await writeFile(join(folder, "package.json"), JSON.stringify({ dependencies }));
  // Without --force, npm refuses another platform's package.
  await execa("npm", ["install", "--force", "--omit=optional", "--ignore-scripts"], { cwd: folder });
  return join(folder, "node_modules");
}

/** Makes a built app's MCPB bundle in `destination`, and gives its path. */
export async function packBundle(app: Member, nodeModules: string, destination: string): Promise<string> {
  const stage = await mkdtemp(join(tmpdir(), "longhaul-mcpb-"));
  const outputPath = join(destination, `${basename(app.folder)}-${app.manifest.version}.mcpb`);
  const copy = (from: string): Promise<void> =>
    cp(from, join(stage, basename(from)), { recursive: true, filter: (path) => !path.endsWith(".cache") });
  try {
    const own = ["manifest.json", "README.md", "dist"].map((name) => join(ROOT, app.folder, name));
    await Promise.all([...own, join(ROOT, "LICENSE"), nodeModules].map(copy));
    await mkdir(destination, { recursive: true });
    if (!(await packExtension({ extensionPath: stage, outputPath, silent: true })))
      throw new Error(`mcpb refused ${app.folder}`);
    return outputPath;
  } finally {
    await rm(stage, { recursive: true, force: true });
  }
}
