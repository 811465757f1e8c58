import { expect, test } from "vitest";
import { testSandbox, withPathAlone } from "./sandbox.ts";
import { appOf, type Subject } from "./subject.ts";

export function testCommands(subject: Subject): void {
  const app = appOf(subject);

  test("starts with PATH alone from a folder with spaces, lists its tools, and creates nothing", async () => {
    const sandbox = await testSandbox();
    const server = await sandbox.start(app, await withPathAlone(sandbox));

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

  test("takes a call with a host's own argument and every option left blank for the plain call", async () => {
    const sandbox = await testSandbox();
    await subject.startFake(sandbox);
    const { tool, args } = await subject.purchase(sandbox);
    const server = await sandbox.start(app);
    const listed = (await server.client.listTools()).tools.find(({ name }) => name === tool);
    const options = Object.entries(listed?.inputSchema.properties ?? {}) as [string, { type: string }][];
    const jobOf = async (given: Record<string, unknown>): Promise<string> =>
      (await server.ok<{ job: { id: string } }>(tool, given)).job.id;
    const filledWith = (blanks: Record<string, unknown>): Record<string, unknown> => ({
      ...Object.fromEntries(options.map(([name, { type }]) => [name, blanks[type] ?? ""])),
      ...args,
      wait_for_previous: true,
    });

    expect(await jobOf(filledWith({ object: {} }))).toBe(await jobOf(args));
    // An empty list can be a request of its own.
    expect(await jobOf(filledWith({ array: [""] }))).toBe(await jobOf(filledWith({ array: [] })));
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
