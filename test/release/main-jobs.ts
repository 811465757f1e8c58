// Each app's main job, and the two ways in which the install tests run it.
import { spawn } from "node:child_process";
import { readFile } from "node:fs/promises";
import { extname } from "node:path";
import { startFal } from "@longhaul/fakes/fal";
import { startGemini } from "@longhaul/fakes/gemini";
import { startMinimax } from "@longhaul/fakes/minimax";
import { startVideosGateway } from "@longhaul/fakes/videos-gateway";
import { connect, isRunning } from "@longhaul/testing";
import { builtSandbox } from "@longhaul/testing/suite";
import { execa } from "execa";
import { expect, onTestFinished } from "vitest";
import { isGroupRunning, killGroup } from "./process-group.ts";

const REVIEWS = "review\nWorks well\n";

/** Every call waits for its job. `saves` has the extensions of the files that it must leave. */
export const MAIN_JOBS = {
  "mcp-sora": {
    tool: "sora_generate_video",
    args: { prompt: "a kite", wait_seconds: 45 },
    startFake: startVideosGateway,
    saves: [".mp4"],
  },
  "mcp-hailuo": {
    tool: "hailuo_generate_video",
    args: { prompt: "a kite", wait_seconds: 45 },
    startFake: startMinimax,
    saves: [".mp4"],
  },
  "mcp-imagen-batch": {
    tool: "start_image_batch",
    args: { prompt: "a kite", count: 1 },
    startFake: () => startGemini({ imageScale: 0.1 }),
    saves: [".png", ".html"],
  },
  "mcp-gemini-batch": {
    tool: "batch_process",
    args: { inputFile: "../reviews.csv", waitSeconds: 45 },
    startFake: startGemini,
    saves: [".csv"],
  },
  "mcp-jobs": {
    tool: "submit_job",
    args: { provider: "fal", model: "demo/sketch/fast", input: { prompt: "a kite" }, waitSeconds: 45 },
    startFake: startFal,
    saves: [".png"],
  },
};

export async function expectMainJob(name, cwd) {
  const sandbox = await builtSandbox();
  await sandbox.write("reviews.csv", REVIEWS);
  const { tool, args } = MAIN_JOBS[name];
  const command = ["--no", "--", name, "--demo", "call", tool, JSON.stringify(args)];
  const { stdout } = await execa("npx", command, { cwd, env: sandbox.env });

  const [file] = JSON.parse(stdout).job.files;
  expect(await sandbox.files(), name).toContain(file);
}

/**
 * Starts a server as a host does, and kills its whole process group, as Codex does, while the provider holds back
 * the answer to a request that it has charged for. `meanwhile` runs after that, and before the provider answers.
 */
export async function expectToOutliveHost(name, { command, args, env }, meanwhile = async () => {}) {
  const sandbox = await builtSandbox({ LONGHAUL_LINGER_MS: "100" });
  await sandbox.write("reviews.csv", REVIEWS);
  const job = MAIN_JOBS[name];
  const fake = await sandbox.use(job.startFake());
  const answer = fake.inject("submit", { kind: "hold" });

  const server = spawn(command, args, {
    cwd: sandbox.root,
    env: { ...env, ...sandbox.env },
    detached: true,
    stdio: ["pipe", "pipe", "ignore"],
  });
  onTestFinished(() => killGroup(server.pid));
  const { client, callTool } = await connect(server, {});
  // The host does not live to see the reply.
  callTool(job.tool, job.args).catch(() => undefined);
  await expect.poll(() => fake.charges).toHaveLength(1);
  const runners = sandbox.runners();
  expect(runners).toMatchObject([{ server: name }]);

  killGroup(server.pid);
  await client.close();
  await expect.poll(() => isGroupRunning(server.pid)).toBe(false);
  await meanwhile();
  const saved = async () => (await sandbox.files()).map((path) => extname(path));
  expect(await saved()).not.toContain(job.saves[0]);
  answer.clear();

  const readLog = () => readFile(runners[0].log, "utf8");
  // A runner that stays says why in its log.
  await expect.poll(async () => (await isRunning(runners[0].pid)) && readLog()).toBe(false);
  const log = await readLog();
  expect(await saved(), log).toEqual(expect.arrayContaining(job.saves));
  expect(fake.charges).toHaveLength(1);
  expect(log).toContain("there is no work left");
  expect(sandbox.runners()).toEqual([]);
}

/** With the job in the server's own process, so that all its logging is done beside the protocol. */
export async function expectCleanStdout(name, script) {
  const sandbox = await builtSandbox({ LOG_LEVEL: "debug", LONGHAUL_BACKGROUND: "off" });
  await sandbox.write("reviews.csv", REVIEWS);
  const { startFake, tool, args } = MAIN_JOBS[name];
  await sandbox.use(startFake());
  const server = await sandbox.start(script);
  expect((await server.ok(tool, args)).job.state).toBe("succeeded");
  expect(await server.leave()).toBe(0);

  const { stdout, stderr } = server.output;
  for (const line of stdout.trimEnd().split("\n")) expect(JSON.parse(line)).toMatchObject({ jsonrpc: "2.0" });
  expect(stderr).toContain(`${name} debug:`);
}
