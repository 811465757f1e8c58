// Runs test/hosts in a network namespace that has only loopback, so that no host can reach its maker.
// Arguments go to vitest.
import { fileURLToPath } from "node:url";
import { execa } from "execa";
import { HOSTS } from "./hosts.ts";
import { CACHE, install } from "./install.ts";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const VITEST = [
  process.execPath,
  "node_modules/vitest/vitest.mjs",
  "run",
  "--config",
  "test/hosts/vitest.config.ts",
];
/** Anyone but root needs a user namespace to make a network namespace in. */
const UNSHARE = process.getuid?.() === 0 ? ["--net"] : ["--net", "--map-root-user"];

const isolated = execa({
  cwd: ROOT,
  extendEnv: false,
  env: { PATH: "/usr/sbin:/usr/bin:/sbin:/bin", LONGHAUL_TEST_HOSTS: CACHE, LONGHAUL_TEST_ISOLATED: "1" },
  reject: false,
});
const inNamespace = (...command: string[]): string[] => [
  ...UNSHARE,
  ...["sh", "-c", 'ip link set lo up && exec "$@"', "sh", ...command],
];

const trial = await isolated("unshare", inNamespace("true"));
if (trial.failed) {
  console.log("Skipped: real hosts run only in a network namespace, which needs Linux, unshare and ip.");
  console.log(trial.stderr || trial.originalMessage);
} else {
  await install(HOSTS);
  const tests = await isolated("unshare", inNamespace(...VITEST, ...process.argv.slice(2)), {
    stdio: "inherit",
  });
  process.exitCode = tests.exitCode ?? 1;
}
