import { existsSync, readdirSync } from "node:fs";
import { mkdir, mkdtemp, readdir, rm, writeFile } from "node:fs/promises";
import { homedir } from "node:os";
import { join } from "node:path";
import { execa, execaSync } from "execa";
import { ROOT } from "../../scripts/release/workspace.ts";

/** It has a folder for each release, named by the commit. */
export const PINS = join(import.meta.dirname, "pins");

const CACHE = join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "longhaul", "releases");
const DONE = "build-finished";

export function releases(): string[] {
  return readdirSync(PINS, { withFileTypes: true }).flatMap((entry) =>
    entry.isDirectory() ? entry.name : [],
  );
}

/** The commit's full hash. Nothing in a shallow clone that lacks it, or in sources without their history. */
export function findCommit(name: string): string | undefined {
  const args = ["rev-parse", "--verify", "--quiet", `${name}^{commit}`];
  const { failed, stdout } = execaSync("git", args, { cwd: ROOT, reject: false });
  return failed ? undefined : stdout;
}

export function scriptIn(checkout: string, app: string): string {
  return join(checkout, "apps", app, "dist", "cli.js");
}

/** Gives a folder that holds the commit with its apps built. The first call for a commit needs the npm registry. */
export async function buildRelease(commit: string): Promise<string> {
  await mkdir(CACHE, { recursive: true });
  const built = (await readdir(CACHE)).find(
    (name) => name.startsWith(commit) && existsSync(join(CACHE, name, DONE)),
  );
  if (built) return join(CACHE, built);

  // Each build has a folder of its own, so that two test runs at once need no lock.
  const cwd = await mkdtemp(join(CACHE, `${commit}-`));
  try {
    await execa("git", ["archive", "--output", join(cwd, "source.tar"), commit], { cwd: ROOT });
    await execa("tar", ["-xf", "source.tar"], { cwd });
    // Under an install script, tsx may put its socket below the package, where the path is too long for one.
    await execa("pnpm", ["install", "--frozen-lockfile", "--prefer-offline", "--ignore-scripts"], { cwd });
    await execa("pnpm", ["--filter", "{./apps/*}...", "run", "build"], { cwd });
  } catch (error) {
    await rm(cwd, { recursive: true, force: true, maxRetries: 5 });
    throw error;
  }
  await writeFile(join(cwd, DONE), "");
  return cwd;
}
