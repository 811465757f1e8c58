import { readFile, stat } from "node:fs/promises";
import { join } from "node:path";
import { expect, test } from "vitest";
import type { TestServer } from "../server.ts";
import { builtSandbox, testSandbox } from "./sandbox.ts";
import { appOf, type Subject, type ToolCall } from "./subject.ts";

interface Result {
  job: { id: string; state: string; files: string[] };
  repeated?: boolean;
  next: string;
}

const REPLY_CHARACTERS = 25_000;

function send(server: TestServer, { tool, args }: ToolCall): Promise<Result> {
  return server.ok<Result>(tool, args);
}

/** The main job, end to end, however the server is reached. */
export function testGuarantees(subject: Subject): void {
  const app = appOf(subject);
  const ways = (["stdio", "http"] as const).flatMap((transport) =>
    (["legacy", "modern"] as const).map((era) => ({ transport, era })),
  );

  test.each(ways)("saves a result for a $era client over $transport", async (way) => {
    const sandbox = await testSandbox();
    const fake = await subject.startFake(sandbox);
    const server = await sandbox.start(app, { ...way, built: true });
    const { job } = await send(server, await subject.purchase(sandbox));

    const { tool, args } = subject.wait(job.id);
    const { data, text } = await server.call<Result>(tool, args);
    expect(data.job.state).toBe("succeeded");
    expect(data.job.files).not.toHaveLength(0);
    for (const path of data.job.files) expect((await stat(path)).size).toBeGreaterThan(0);
    for (const fact of [job.id, data.job.files[0], data.next]) expect(text).toContain(fact);
    expect(Math.max(text.length, JSON.stringify(data).length)).toBeLessThan(REPLY_CHARACTERS);
    expect(fake.charges).toHaveLength(1);
    // Windows has no SIGTERM, so an HTTP server is simply ended there.
    expect(await server.leave()).toBe(way.transport === "http" && process.platform === "win32" ? null : 0);
  });

  test("charges once for a call that arrives twice at once, in two processes, and after a restart", async () => {
    const sandbox = await builtSandbox();
    const fake = await subject.startFake(sandbox);
    const purchase = await subject.purchase(sandbox);
    const [first, second] = await Promise.all([sandbox.start(app), sandbox.start(app)]);
    const results = await Promise.all([first, first, second].map((server) => send(server, purchase)));
    await Promise.all([first.leave(), second.leave()]);

    const restarted = await sandbox.start(app);
    results.push(await send(restarted, purchase));
    const ids = new Set(results.map(({ job }) => job.id));
    expect(ids.size).toBe(1);
    expect(results.filter(({ repeated }) => repeated)).toHaveLength(3);
    for (const id of ids) expect((await send(restarted, subject.wait(id))).job.state).toBe("succeeded");
    expect(fake.charges).toHaveLength(1);
  });

  test("keeps stdout for the protocol, and keys out of logs, results and the ledger", async () => {
    const sandbox = await builtSandbox({ LOG_LEVEL: "DEBUG" });
    const fake = await subject.startFake(sandbox);
    const server = await sandbox.start(app);
    await send(server, subject.wait((await send(server, await subject.purchase(sandbox))).job.id));
    await sandbox.crash();

    const { stdout, stderr } = server.output;
    for (const line of stdout.trimEnd().split("\n"))
      expect(JSON.parse(line)).toMatchObject({ jsonrpc: "2.0" });
    expect(await readFile(join(sandbox.home, "background", `${subject.name}.log`), "utf8")).toContain(
      "debug",
    );
    const stored = await Promise.all(
      (await sandbox.files(sandbox.root)).map((path) => readFile(path, "latin1")),
    );
    const keys = Object.entries(fake.env).flatMap(([name, value]) => (/KEY|TOKEN/.test(name) ? value : []));
    for (const key of keys)
      expect([stdout, stderr, ...stored].filter((text) => text.includes(key))).toEqual([]);
  });

  test("runs its main job under --demo with no key, and says so in both halves", async () => {
    const sandbox = await testSandbox();
    const server = await sandbox.start(app, { args: ["--demo"] });
    const { job } = await send(server, await subject.purchase(sandbox));
    const { tool, args } = subject.wait(job.id);
    const { data, text } = await server.call<Result>(tool, args);

    expect(data.job.state).toBe("succeeded");
    expect(text).toContain("demo");
    expect(data).toHaveProperty("demo");
    expect(await server.leave()).toBe(0);
    expect((await sandbox.run(app, ["--demo", "doctor"])).stdout).toContain("a demo starts none");
    expect(await sandbox.files(sandbox.home)).toEqual([]);
  });
}
