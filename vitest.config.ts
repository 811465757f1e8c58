import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["{apps,packages}/*/test/**/*.test.ts", "test/**/*.test.ts"],
    // Tests start real servers and wait out real leases; none of them asserts a speed.
    testTimeout: 90_000,
    hookTimeout: 90_000,
    expect: { requireAssertions: true, poll: { timeout: 45_000 } },
    // Most of a test's time is spent waiting on another process.
    maxWorkers: 3,
  },
});
