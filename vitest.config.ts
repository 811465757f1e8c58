import { configDefaults, defineConfig } from "vitest/config";

const INSTALL = "test/release/install.test.ts";

export default defineConfig({
  test: {
    // Tests start real servers and wait out real leases; none of them asserts a speed.
    testTimeout: 90_000,
    hookTimeout: 90_000,
    expect: { requireAssertions: true, poll: { timeout: 45_000 } },
    // Most of a test's time is spent waiting on another process.
    maxWorkers: 3,
    projects: [
      {
        extends: true,
        test: {
          name: "main",
          include: ["{apps,packages}/*/test/**/*.test.ts", "test/**/*.test.ts"],
          exclude: [...configDefaults.exclude, INSTALL, "test/hosts/**"],
        },
      },
      // Last and alone, because its installs and builds take every core.
      { extends: true, test: { name: "install", include: [INSTALL], sequence: { groupOrder: 1 } } },
    ],
  },
});
