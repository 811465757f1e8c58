// A built server answers a host's greeting from its recorded listing, and loads everything else afterwards.
import { launch } from "@longhaul/testing";
import { testSandbox } from "@longhaul/testing/suite";
import { expect, onTestFinished, test } from "vitest";

const HELLO = { protocolVersion: "2025-11-25", capabilities: {}, clientInfo: { name: "host", version: "1" } };
const GREETING = [
  { id: 1, method: "initialize", params: HELLO },
  { method: "notifications/initialized" },
  { id: 2, method: "tools/list" },
];
/** Any flag but `--toolsets` and `--transport` makes a server load everything first. */
const LOADED_FIRST = ["--port", "8000"];

async function open(app, args = [], settings = {}) {
  const { env, root } = await testSandbox();
  const { child, output, exited } = launch(app, args, { env: { ...env, ...settings }, cwd: root });
  onTestFinished(() => void child.kill());
  const send = (messages) =>
    child.stdin.write(messages.map((each) => `${JSON.stringify({ jsonrpc: "2.0", ...each })}\n`).join(""));
  const replies = async (count) => {
    const lines = () => output.stdout.split("\n").slice(0, -1);
    await expect.poll(() => lines().length).toBeGreaterThanOrEqual(count);
    return lines()
      .map((line) => JSON.parse(line))
      .sort((a, b) => a.id - b.id);
  };
  return { child, output, exited, send, replies };
}

test.each([
  ["mcp-hailuo", [], "hailuo_list_actions"],
  ["mcp-jobs", ["--toolsets", "models,desk"], "list_jobs"],
])("%s %j answers requests sent all at once as if it had loaded first", async (app, args, name) => {
  const answers = async (flags) => {
    const { send, replies } = await open(app, flags);
    send([
      ...GREETING,
      { id: 3, method: "prompts/list" },
      { id: 4, method: "resources/templates/list" },
      { id: 5, method: "tools/call", params: { name, arguments: {} } },
    ]);
    return replies(5);
  };
  const early = await answers(args);

  // A notification that a list has changed would show here as a message without an id.
  expect(early.map(({ id, error }) => error ?? id)).toEqual([1, 2, 3, 4, 5]);
  expect(early[4].result.isError).toBeUndefined();
  expect(early).toEqual(await answers([...args, ...LOADED_FIRST]));
});

test.each([
  [[], { LONGHAUL_DAILY_BUDGET_USD: "ten" }, 'LONGHAUL_DAILY_BUDGET_USD is "ten"'],
  [[], { LONGHAUL_DATABASE_URL: "ledger.db" }, "not a PostgreSQL URL"],
  [[], { LONGHAUL_S3_URL: "http://127.0.0.1" }, "names no bucket"],
  [["--toolsets", "desks"], {}, 'has no toolset "desks"'],
])("a start with %j and %j is refused before any answer", async (args, settings, message) => {
  const { send, exited, output } = await open("mcp-jobs", args, settings);
  send(GREETING);

  expect(await exited).toBe(1);
  expect(output).toEqual({ stdout: "", stderr: expect.stringContaining(message) });
});

test.each([
  ["closes stdin", (child) => child.stdin.end()],
  ["sends SIGTERM", (child) => child.kill("SIGTERM")],
])("a server leaves cleanly if its host %s in the middle of the greeting", async (_how, leave) => {
  const { child, send, replies, exited } = await open("mcp-sora");
  send(GREETING.slice(0, 1));
  await replies(1);
  leave(child);

  expect(await exited).toBe(0);
});
