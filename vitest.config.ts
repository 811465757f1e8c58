import { existsSync, statfsSync } from "node:fs";
import { configDefaults, defineConfig } from "vitest/config";

const FOLDERS = "{apps/*/test,packages/*/test,test}";
const SYSTEM = `${FOLDERS}/**/*.system.test.ts`;
const INSTALL = "test/release/install.system.test.ts";
/** These replace a module, which works only in a worker that has loaded nothing yet. */
const MOCKING = ["packages/job-engine/test/crashes.test.ts"];

/** A ledger waits for the disk at every commit, so the fast suite keeps its files in memory where there is room. */
function tempInMemory(): { TMPDIR?: string } {
  const folder = "/dev/shm";
  if (!existsSync(folder)) return {};
  const { bavail, bsize } = statfsSync(folder);
  return bavail * bsize >= 2 * 2 ** 30 ? { TMPDIR: folder } : {};
}

export default defineConfig({
  test: {
    // Only a hang reaches these limits: no test asserts a speed.
    testTimeout: 90_000,
    hookTimeout: 90_000,
    expect: { requireAssertions: true, poll: { timeout: 45_000, interval: 20 } },
    // Twice the two cores that this is tuned for, since tests spend about half their time waiting.
    maxWorkers: 4,
    projects: [
      {
        extends: true,
        test: {
          name: "fast",
          include: [`${FOLDERS}/**/*.test.ts`],
          exclude: [...configDefaults.exclude, SYSTEM, ...MOCKING, "test/hosts/**"],
          // A worker loads the servers' source once, and not once for each file.
          isolate: false,
          env: tempInMemory(),
        },
      },
      { extends: true, test: { name: "fast:mocking", include: MOCKING } },
      {
        extends: true,
        test: { name: "system", include: [SYSTEM], exclude: [...configDefaults.exclude, INSTALL] },
      },
      // Last and alone, because its installs and builds take every core.
      { extends: true, test: { name: "system:install", include: [INSTALL], sequence: { groupOrder: 1 } } },
    ],
  },
});
