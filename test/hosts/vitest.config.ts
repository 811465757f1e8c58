import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/hosts/*.test.ts"],
    maxWorkers: 2,
    reporters: "verbose",
    // A host starts five servers, and the longest flow then waits for six rounds of images and an idle runner.
    testTimeout: 240_000,
    expect: { requireAssertions: true, poll: { timeout: 90_000, interval: 200 } },
  },
});
