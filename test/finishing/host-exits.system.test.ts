import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { startMinimax } from "@longhaul/fakes/minimax";
import { builtSandbox } from "@longhaul/testing/suite";
import { describe, expect, test } from "vitest";
import { expectGone, listed, numbered, onGemini, runnersEver, saved } from "./support.ts";

function descendantsOf(ancestor) {
  const table = execFileSync("ps", ["-A", "-o", "pid=,ppid="], { encoding: "utf8" }).trim().split("\n");
  const pairs = table.map((line) => line.trim().split(/\s+/).map(Number));
  const below = (parent) => pairs.flatMap(([pid, ppid]) => (ppid === parent ? [pid, ...below(pid)] : []));
  return below(ancestor);
}

/** Takes each step after its pause, unless the server has gone by then. */
async function inTurn({ exited }, ...steps) {
  const gone = exited.then(() => true);
  for (const [afterMs, step] of steps) {
    if (await Promise.race([gone, sleep(afterMs, false)])) return;
    step();
  }
}

const signal =
  ({ child }, name) =>
  () =>
    child.kill(name);
const signalGroup =
  ({ child }, name) =>
  () =>
    process.kill(-child.pid, name);
const asGeminiCli = (server) =>
  inTurn(
    server,
    [0, () => server.child.stdin.end()],
    [2_000, signal(server, "SIGTERM")],
    [2_000, signal(server, "SIGKILL")],
  );

/** How each host ends a server. */
const EXITS = {
  "Claude Code": (server) =>
    inTurn(
      server,
      [0, signal(server, "SIGINT")],
      [100, signal(server, "SIGTERM")],
      [400, signal(server, "SIGKILL")],
    ),
  Codex: (server) =>
    inTurn(server, [0, signalGroup(server, "SIGTERM")], [2_000, signalGroup(server, "SIGKILL")]),
  "Gemini CLI, OpenAI Agents or LangChain": asGeminiCli,
  opencode: (server) => {
    for (const pid of descendantsOf(server.child.pid)) process.kill(pid, "SIGTERM");
    return asGeminiCli(server);
  },
  "the Vercel AI SDK": (server) => server.child.kill("SIGTERM"),
  "a closed terminal": (server) => signalGroup(server, "SIGHUP")(),
};

describe.skipIf(process.platform === "win32")("with no host open", () => {
  test.each(Object.keys(EXITS))(
    "50 images, a video and a sheet are finished after an exit of %s",
    async (host) => {
      const { sandbox, fake: gemini } = await onGemini({}, { batchMs: Infinity }, builtSandbox);
      const minimax = await sandbox.use(startMinimax({ renderMs: Infinity }));
      const apps = ["mcp-imagen-batch", "mcp-hailuo", "mcp-gemini-batch"];
      const servers = await Promise.all(apps.map((app) => sandbox.start(app, { detached: true })));
      const [images, videos, sheets] = servers;

      const inputFile = await sandbox.write("rows.csv", `prompt\n${numbered(5).join("\n")}\n`);
      await sheets.ok("batch_process", { inputFile });
      await expect.poll(() => gemini.batches).toHaveLength(1);
      // The replies are held until every server has gone, which is as slow as a reply can be.
      const held = [
        gemini.inject("submit", { kind: "hold" }, { skip: 1, times: 10 }),
        minimax.inject("submit", { kind: "hold" }),
      ];
      await Promise.all([
        images.ok("start_image_batch", { prompts: numbered(50) }),
        videos.ok("hailuo_generate_video", { prompt: "a kite" }),
      ]);
      await expect.poll(() => held.map(({ hits }) => hits)).toEqual([10, 1]);

      await Promise.all(servers.flatMap((server) => [EXITS[host](server), server.exited]));
      expect(await saved(sandbox, ".png")).toHaveLength(1);
      for (const fault of held) fault.clear();
      minimax.tasks.finish();
      gemini.batches[0].end();

      await expectGone(apps.flatMap((app) => runnersEver(sandbox, app)));
      expect((await listed(sandbox)).items.map(({ state }) => state)).toEqual(Array(3).fill("succeeded"));
      expect(await saved(sandbox, ".png")).toHaveLength(50);
      expect(await saved(sandbox, ".mp4")).toHaveLength(1);
      const tables = await Promise.all((await saved(sandbox, ".csv")).map((path) => readFile(path, "utf8")));
      expect(tables.map((text) => text.trim().split("\n").length)).toEqual([1 + 50, 1 + 5]);
      expect([gemini.charges.length, minimax.charges.length]).toEqual([50 + 1, 1]);
    },
  );

  test("every image is saved although the host comes and goes, and calls no tool", async () => {
    const { sandbox, fake } = await onGemini({}, {}, builtSandbox);
    const held = fake.inject("submit", { kind: "hold" }, { skip: 1, times: 10 });
    const first = await sandbox.start("mcp-imagen-batch");
    await first.ok("start_image_batch", { prompts: numbered(31) });
    await first.kill();
    for (let start = 0; start < 2; start += 1) await (await sandbox.start("mcp-imagen-batch")).kill();
    await expect.poll(() => held.hits).toBe(10);
    held.clear();

    await expectGone(runnersEver(sandbox, "mcp-imagen-batch"));
    expect([fake.charges.length, (await saved(sandbox, ".png")).length]).toEqual([31, 31]);
  });

  test("a job that `call` started is finished", async () => {
    const { sandbox } = await onGemini({}, {}, builtSandbox);
    const minimax = await sandbox.use(startMinimax({ renderMs: Infinity }));
    expect(
      await sandbox.run("mcp-hailuo", ["call", "hailuo_generate_video", '{"prompt":"a kite"}']),
    ).toMatchObject({ code: 0 });
    await expect.poll(() => minimax.charges).toHaveLength(1);
    minimax.tasks.finish();
    await expect.poll(() => saved(sandbox, ".mp4")).toHaveLength(1);
  });
});
