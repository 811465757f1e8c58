import { existsSync } from "node:fs";
import { rename, rm } from "node:fs/promises";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";
import { execa } from "execa";
import type { Host } from "./host.ts";

/** The hosts want this Node. The servers that they start still run on the project's. */
const NODE = "24";

export const CACHE =
  process.env.LONGHAUL_TEST_HOSTS ??
  join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "longhaul", "hosts");

const NODE_FOLDER = join(CACHE, `node-${NODE}`);

/** Leaves out the user's own PATH, where another copy of a host may be. */
export const HOST_PATH = [join(NODE_FOLDER, "bin"), "/usr/bin", "/bin"].join(delimiter);

function folderOf({ client, version }: Host): string {
  return join(CACHE, `${client}@${version}`);
}

export function programOf(host: Host): string {
  return join(folderOf(host), "node_modules", host.program);
}

/** Installs whatever the cache lacks. */
export async function install(hosts: readonly Host[]): Promise<void> {
  const run = execa({ stdio: "inherit" });
  if (!existsSync(join(NODE_FOLDER, "bin", "npm")))
    await run`micromamba create --yes --quiet --prefix ${NODE_FOLDER} --channel conda-forge nodejs=${NODE}`;

  for (const host of hosts.filter((host) => !existsSync(programOf(host)))) {
    const [spec, folder] = [`${host.package}@${host.version}`, folderOf(host)];
    console.log(`Installing ${spec} in ${folder}`);
    // Under another name at first, so that an interrupted install is not taken for a whole one.
    const staged = `${folder}.part`;
    await run({
      env: { PATH: HOST_PATH },
    })`npm install --ignore-scripts --no-audit --no-fund --prefix ${staged} ${spec}`;
    await rm(folder, { recursive: true, force: true });
    await rename(staged, folder);
  }
}
