import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import { expect, test } from "vitest";
import { testSandbox } from "./sandbox.ts";
import { appOf, type Subject } from "./subject.ts";

export function testCommands(subject: Subject): void {
  const app = appOf(subject);

  test("starts with no key from a folder with spaces, lists its tools, and creates nothing", async () => {
    const sandbox = await testSandbox({ LONGHAUL_HOME: undefined, LONGHAUL_OUTPUT_DIR: undefined });
    const cwd = join(sandbox.root, "my projects");
    await mkdir(cwd);
    const server = await sandbox.start(app, { cwd });

    expect((await server.client.listTools()).tools).not.toHaveLength(0);
    expect(await server.leave()).toBe(0);
    expect(await sandbox.files(sandbox.root)).toEqual([]);
  });

  test("answers --version and --help", async () => {
    const sandbox = await testSandbox();
    expect((await sandbox.run(app, ["--version"])).stdout).toMatch(
      new RegExp(`^${subject.name} \\d+\\.\\d+\\.\\d+`),
    );
    expect(await sandbox.run(app, ["--help"])).toMatchObject({
      code: 0,
      stdout: expect.stringContaining("doctor"),
    });
  });

  test("passes doctor without buying anything, and runs a tool from a shell", async () => {
    const sandbox = await testSandbox();
    const fake = await subject.startFake(sandbox);
    expect(await sandbox.run(app, ["doctor"])).toMatchObject({
      code: 0,
      stdout: expect.not.stringContaining("FAIL"),
    });
    expect(fake.charges).toHaveLength(0);

    const purchase = await subject.purchase(sandbox);
    const { job } = JSON.parse(
      (await sandbox.run(app, ["call", purchase.tool, JSON.stringify(purchase.args)])).stdout,
    );
    const { tool, args } = subject.wait(job.id);
    const waited = await sandbox.run(app, ["call", tool, JSON.stringify(args)]);
    expect(JSON.parse(waited.stdout).job).toMatchObject({ id: job.id, state: "succeeded" });
  });

  test("refuses an unknown argument by naming the valid ones, and buys nothing", async () => {
    const sandbox = await testSandbox();
    const fake = await subject.startFake(sandbox);
    const { tool, args } = await subject.purchase(sandbox);
    const text = await (await sandbox.start(app)).fails(tool, { ...args, colour: "red" });

    for (const name of ["colour", "take", ...Object.keys(args)]) expect(text).toContain(name);
    expect(fake.charges).toHaveLength(0);
  });
}
