import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { createSandbox, type Sandbox, type TestServer } from "@longhaul/testing";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { BY_REVISION, TASKS } from "./scenarios.ts";

const SUITE = createRequire(import.meta.url).resolve("@modelcontextprotocol/conformance/dist/index.js");
const APPS = readdirSync(new URL("../../apps", import.meta.url));

if (Number.parseInt(process.versions.node, 10) >= 22) describe.each(APPS)("%s", conforms);
else test("the official conformance suite", ({ skip }) => skip("It needs Node 22: run .ci/newer-node"));

function conforms(app) {
  let sandbox: Sandbox;
  let server: TestServer;
  beforeAll(async () => {
    sandbox = await createSandbox();
    server = await sandbox.start(app, { transport: "http" });
  });
  afterAll(() => sandbox.close());

  /** The exit code also counts what needs fixtures, so the verdict is read from the saved checks. */
  const run = (name, ...args) =>
    sandbox.run(SUITE, [
      "server",
      "--url",
      server.url.href,
      "--output-dir",
      join(sandbox.root, name),
      ...args,
    ]);

  function expectToPass(name, scenario, needFixtures) {
    const results = join(sandbox.root, name);
    const folder = readdirSync(results).find((entry) =>
      new RegExp(`^server-${scenario}-\\d{4}-`).test(entry),
    );
    const checks = JSON.parse(readFileSync(join(results, folder, "checks.json"), "utf8"));
    const faults = checks.filter(({ status }) => status === "FAILURE" || status === "WARNING");
    expect(faults.filter(({ id }) => !needFixtures.includes(id))).toEqual([]);
    expect(checks.filter(({ status }) => status === "SUCCESS")).not.toHaveLength(0);
  }

  describe.each(Object.entries(BY_REVISION))("protocol %s", (revision, scenarios) => {
    beforeAll(async () => {
      await run(revision, "--suite", "all", "--spec-version", revision);
    });
    test.each(Object.entries(scenarios))("%s", (scenario, needFixtures) =>
      expectToPass(revision, scenario, needFixtures),
    );
  });

  test.each(Object.entries(TASKS))("%s", async (scenario, needFixtures) => {
    await run("tasks", "--scenario", scenario);
    expectToPass("tasks", scenario, needFixtures);
  });
}
