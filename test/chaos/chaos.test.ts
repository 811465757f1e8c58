import { fileURLToPath } from "node:url";
import { describeWithServices } from "@longhaul/testing/suite/services";
import { execa } from "execa";
import { expect, test } from "vitest";

/** It takes about a minute, and many times that on a machine that is busy with other tests. */
const PATIENCE_MS = 15 * 60_000;
const SHORT_RUN = [process.execPath, "--import", "tsx", "scripts/chaos/main.ts", "--short"];

async function expectToHold([command, ...args]) {
  const cwd = fileURLToPath(new URL("../..", import.meta.url));
  const { exitCode, all } = await execa(command, args, { cwd, all: true, reject: false });
  expect(exitCode, all).toBe(0);
  return all;
}

test.skipIf(process.platform === "win32")(
  "the guarantees hold through a short chaos run",
  async () => {
    expect(await expectToHold(SHORT_RUN)).toMatch(/of which [1-9]\d+ at [1-9]\d+ points/);
  },
  PATIENCE_MS,
);

describeWithServices("chaos among replicas", () => {
  test(
    "the guarantees hold while replicas are killed and PostgreSQL is restarted",
    async () => {
      // With services of its own, since a restart would reach every other test's database.
      expect(await expectToHold([".ci/services", ...SHORT_RUN, "--replicas"])).toContain(
        "PostgreSQL restarted",
      );
    },
    PATIENCE_MS,
  );
});
