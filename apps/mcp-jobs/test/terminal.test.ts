import { startReplicate } from "@longhaul/fakes/replicate";
import { launch } from "@longhaul/testing";
import { expect, onTestFinished, test } from "vitest";
import { APP, type Started, withFake } from "./harness.ts";

const HOSTILE = "\x1b[2J\x1b]0;title\x07\u009b31m\u202eA kite\r\nforged row";

test("list and watch print a prompt's and a provider's words without their control sequences", async () => {
  const { sandbox, fake, server } = await withFake(startReplicate({ renderMs: Infinity }));
  const { job } = await server.ok<Started>("submit_job", {
    model: "demo/sketch",
    input: { prompt: HOSTILE },
  });
  await server.leave();
  await sandbox.endRunners();
  fake.tasks.fail(undefined, HOSTILE);

  for (const args of [["watch", "--until-done"], ["list"], ["list", "--json"]]) {
    const { stdout } = await sandbox.run(APP, args);
    expect(stdout).toMatch(new RegExp(`${job.id}.*failed.*A kite`, "s"));
    expect(stdout).not.toMatch(/[^\P{Cc}\n]|\u202e|^forged/mu);
  }
  expect(JSON.parse((await sandbox.run(APP, ["list", "--json", "--state", "Failed"])).stdout)).toMatchObject({
    total: 1,
    items: [{ id: job.id, error: HOSTILE }],
  });
  expect(await sandbox.run(APP, ["list", "--hours", "soon"])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("--hours"),
  });
});

test("the worker stays up with stdin closed, logs a job that comes later, and stops on SIGTERM", async () => {
  const { sandbox, fake, server } = await withFake(startReplicate({ renderMs: Infinity }));
  const { child, output, exited } = launch(APP, ["worker"], { env: sandbox.env });
  onTestFinished(() => void child.kill("SIGKILL"));
  child.stdin.end();
  await expect.poll(() => output.stderr).toContain("Replicate");

  const { job } = await server.ok<Started>("submit_job", {
    model: "demo/sketch",
    input: { prompt: "A kite" },
  });
  await server.leave();
  await sandbox.endRunners();
  fake.tasks.finish();
  await expect
    .poll(() => output.stdout)
    .toMatch(new RegExp(`${job.id} mcp-jobs succeeded "A kite" \\S+\\.png`));
  child.kill("SIGTERM");
  expect(await exited).toBe(0);
});
