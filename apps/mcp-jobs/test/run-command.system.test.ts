import { spawn, spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { sampleImage } from "@longhaul/fakes";
import { startGemini } from "@longhaul/fakes/gemini";
import { launch, scriptOf } from "@longhaul/testing";
import { builtSandbox } from "@longhaul/testing/suite";
import { expect, onTestFinished, test } from "vitest";
import { APP } from "./harness.ts";
import { ask, draw, IMAGE, numbered, rowsOf, TEXT } from "./table-harness.ts";

const STEPS = [draw("still", "Draw {{thing}}"), ask("caption", "Caption {{thing}}", { attach: "{{still}}" })];
const TABLE = { rows: rowsOf("a kite", "a mug"), key: "thing", steps: STEPS };
const HOSTILE = "\x1b[2J\x1b]0;title\x07\u009b31m\u202ea mug\r\nforged row";
const CONTROL = /[^\P{Cc}\n]|\u202e|^forged/mu;

async function withCommand(settings = {}, options = {}) {
  const sandbox = await builtSandbox(settings);
  const gemini = await sandbox.use(startGemini({ imageScale: 0.02, ...options }));
  const fileOf = (table) => sandbox.write("work/table.json", JSON.stringify(table));
  return { sandbox, gemini, fileOf, run: async (table) => sandbox.run(APP, ["run", await fileOf(table)]) };
}

test("a YAML file runs, with its paths starting at it, and a pipe gets plain lines", async () => {
  const { sandbox, gemini } = await withCommand();
  await sandbox.write("work/logo.png", sampleImage("logo"));
  await sandbox.write("work/things.csv", "thing\na kite\na mug\n");
  const yaml = `inputFile: things.csv
outputFile: done.csv
steps:
  - { name: still, model: ${IMAGE}, input: { prompt: "{{thing}}", reference_images: logo.png } }
  - { name: caption, model: ${TEXT}, input: { prompt: Caption it, attach: "{{still}}" } }`;
  await sandbox.write("work/table.yaml", yaml);

  const { code, stdout, stderr } = await sandbox.run(APP, ["run", "work/table.yaml"]);
  expect(code, stderr).toBe(0);
  expect(stdout).toMatch(
    /^Step still: 2 × .*^Step caption: 2 × .*^In all: about \$.*^Step caption: 2 succeeded$/ms,
  );
  expect(stdout).not.toMatch(CONTROL);
  expect(existsSync(join(sandbox.root, "work/done.csv"))).toBe(true);
  expect(gemini.charges).toHaveLength(4);
});

test("a failed cell gives exit code 1, and its key and reason stay text", async () => {
  const override = ({ prompt }) =>
    prompt.includes("mug") ? { error: { code: 3, message: HOSTILE } } : undefined;
  const { run } = await withCommand({}, { override });
  const { code, stdout } = await run({ ...TABLE, rows: rowsOf("a kite", HOSTILE) });
  expect(code).toBe(1);
  expect(stdout).toMatch(/partial.*^Row 2 .*still: .*a mug.*retry_job/ms);
  expect(stdout).not.toMatch(CONTROL);
});

test("a dry run, a mistake and a price that nobody can be asked about buy nothing", async () => {
  const { sandbox, gemini, fileOf, run } = await withCommand({ LONGHAUL_CONFIRM_USD: "0.01" });
  const quoted = { code: 0, stdout: expect.stringMatching(/In all.*dry run/s) };
  const allowed = { ...TABLE, maxCostUsd: 1 };
  expect(await run({ ...allowed, dryRun: true })).toMatchObject(quoted);
  expect(await sandbox.run(APP, ["run", await fileOf(allowed), "--dry-run"])).toMatchObject(quoted);
  expect(await run(TABLE)).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/needs consent.*maxCostUsd/),
  });
  const { code, stderr } = await run({ ...TABLE, [HOSTILE]: 1 });
  expect([code, stderr]).toEqual([1, expect.stringMatching(/no argument.*Nothing was billed/)]);
  expect(stderr).not.toMatch(CONTROL);
  expect(gemini.charges).toEqual([]);
});

test("it says at the end what the quote could not, and repeats none of the quote's notices", async () => {
  const { run } = await withCommand();
  const { stdout } = await run({
    rows: rowsOf("-20% off"),
    steps: [ask("idea", "{{thing}}")],
    maxCostUsd: 0.01,
  });
  expect(stdout.match(/could pass the ceiling|has an apostrophe added/g)).toEqual([
    "could pass the ceiling",
    "has an apostrophe added",
  ]);
});

test("a held table gives exit code 3, and goes on when its file has a higher ceiling", async () => {
  const { gemini, run } = await withCommand({}, { thinkingTokens: () => 8_000 });
  const table = { rows: numbered(6), steps: [ask("idea", "Style {{thing}}")] };
  expect(await run({ ...table, maxCostUsd: 0.05 })).toMatchObject({
    code: 3,
    stdout: expect.stringContaining("Held"),
  });
  expect(gemini.charges.length).toBeLessThan(6);
  expect(await run({ ...table, maxCostUsd: 1 })).toMatchObject({ code: 0 });
  expect(gemini.charges).toHaveLength(6);
});

test("Ctrl-C leaves the work to the background runner, and the same command follows it again", async () => {
  const { sandbox, gemini, fileOf, run } = await withCommand();
  const slow = gemini.inject("submit", { kind: "hold" });
  const options = { env: sandbox.env, detached: true };
  const { child, output, exited } = launch(APP, ["run", await fileOf(TABLE)], options);
  onTestFinished(() => void child.kill("SIGKILL"));
  await expect.poll(() => slow.hits).toBe(1);

  // A terminal signals the whole group.
  process.kill(-child.pid, "SIGINT");
  expect(await exited).toBe(130);
  expect(output.stdout).toContain("goes on in the background runner");
  slow.clear();
  await expect.poll(() => gemini.charges).toHaveLength(4);
  expect(await run(TABLE)).toMatchObject({ code: 0, stdout: expect.stringContaining("ordered before") });
  expect(gemini.charges).toHaveLength(4);
});

test("under another key it says what it lacks, and does not wait for ever", async () => {
  const { sandbox, gemini, fileOf } = await withCommand({}, { batchMs: Infinity });
  const table = {
    ...TABLE,
    steps: [{ ...ask("idea", "Style {{thing}}"), mode: "batch" }, draw("still", "{{idea}}")],
  };
  await sandbox.run(APP, ["call", "run_table", JSON.stringify(table)]);
  await expect.poll(() => gemini.batches).toHaveLength(1);

  const { code, stdout } = await sandbox.run(APP, ["run", await fileOf(table)], {
    GEMINI_API_KEY: "another",
  });
  expect([code, stdout]).toEqual([
    1,
    expect.stringMatching(/GEMINI_API_KEY that admitted it.*mcp-jobs cancel/s),
  ]);
  expect(stdout).not.toContain("retry_job");
});

test("on a terminal it asks, takes only a typed yes, and draws bars", async ({ skip }) => {
  const version = spawnSync("script", ["--version"], { encoding: "utf8" }).stdout;
  skip(!version?.includes("util-linux"), "util-linux's script, which gives it a terminal, is not installed");
  const { sandbox, gemini, fileOf } = await withCommand({ LONGHAUL_CONFIRM_USD: "0.01" });
  const FILE = await fileOf({ ...TABLE, maxCostUsd: 1 });
  const answer = async (keys) => {
    const env = { ...sandbox.env, NODE: process.execPath, SCRIPT: scriptOf(APP), FILE };
    const terminal = spawn("script", ["-qec", 'exec "$NODE" "$SCRIPT" run "$FILE"', "/dev/null"], { env });
    onTestFinished(() => void terminal.kill("SIGKILL"));
    const exited = new Promise((resolve) => terminal.once("close", resolve));
    let screen = "";
    terminal.stdout.setEncoding("utf8").on("data", (text) => {
      screen += text;
    });
    await expect.poll(() => screen).toContain("Go ahead? (yes/no)");
    terminal.stdin.write(keys);
    return { code: await exited, screen };
  };

  expect(await answer("\n")).toMatchObject({ code: 1, screen: expect.stringContaining("not agreed") });
  expect(await answer("\x03")).toMatchObject({
    code: 130,
    screen: expect.stringContaining("Nothing was bought"),
  });
  expect(gemini.charges).toEqual([]);
  expect(await answer("yes\n")).toMatchObject({
    code: 0,
    screen: expect.stringMatching(/still +█+ 100% +2 succeeded\s+caption +█+ 100%/),
  });
});
