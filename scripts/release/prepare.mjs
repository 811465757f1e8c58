// npm runs this in its own clone when it installs Longhaul from git. npm cannot read a pnpm workspace, so the
// apps are built with pnpm. It is plain JavaScript because it runs before anything is installed to read more.
import { execSync } from "node:child_process";
import { existsSync, readFileSync, rmSync } from "node:fs";
import { basename } from "node:path";

const { bin, packageManager } = JSON.parse(readFileSync("package.json", "utf8"));
// Not by the user agent, which npm inherits when a pnpm script starts it.
const isPnpm = basename(process.env.npm_execpath ?? "").startsWith("pnpm");
// npm runs it twice: once as it installs the clone's tools, and once as it packs the clone.
const isBuilt = Object.values(bin).every((script) => existsSync(script));

/** npm passes its flags on as variables. `--force`, `--global` and `--package` must not reach pnpm. */
const FLAG_OF_NPM = /^npm_config_(?!registry$|cache$|userconfig$|.*proxy$|cafile$|prefer_offline$)/i;

if (!isPnpm && !isBuilt) {
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !FLAG_OF_NPM.test(name)));
  const pnpm = (args) => execSync(`npx --yes ${packageManager} ${args}`, { env, stdio: "inherit" });
  rmSync("node_modules", { recursive: true, force: true });
  pnpm("install --frozen-lockfile --prod=false");
  pnpm('--filter "./apps/*" run build');
}
