import { once } from "node:events";
import { request } from "node:http";
import { launch } from "@longhaul/testing";
import { testSandbox } from "@longhaul/testing/suite";
import { expect, test } from "vitest";
import { APP, EVERY_WAY, setUp } from "./support.ts";

const REVISIONS = ["2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25"];

const message = (id, method, params) => JSON.stringify({ jsonrpc: "2.0", id, method, params });
const hello = (protocolVersion) =>
  message(1, "initialize", { protocolVersion, capabilities: {}, clientInfo: { name: "raw", version: "0" } });
const post = (url, body, headers) =>
  fetch(url, {
    method: "POST",
    body,
    headers: {
      "content-type": "application/json",
      accept: "application/json, text/event-stream",
      ...headers,
    },
  });

test.each(REVISIONS)("stdio speaks %s, and outlives a line that is not JSON", async (revision) => {
  const { env } = await testSandbox();
  const { child, output, exited } = launch(APP, [], { env });
  child.stdin.write(`not JSON\n${hello(revision)}\n${message(2, "tools/list", {})}\n`);
  await expect.poll(() => output.stdout).toContain("hailuo_get_task");
  child.stdin.end();

  expect(await exited).toBe(0);
  expect(JSON.parse(output.stdout.split("\n")[0]).result.protocolVersion).toBe(revision);
});

test("HTTP speaks every older revision, also to a client whose session a restart has lost", async () => {
  const { server } = await setUp({ transport: "http" });
  for (const revision of REVISIONS) {
    expect(await (await post(server.url, hello(revision))).text()).toContain(
      `"protocolVersion":"${revision}"`,
    );
  }
  const listed = await post(server.url, message(2, "tools/list", {}), {
    "mcp-session-id": "from-before-the-restart",
  });
  expect(await listed.text()).toContain("hailuo_get_task");
});

test("HTTP serves its health and a card of every tool, on loopback", async () => {
  const { server } = await setUp({ transport: "http", built: true });
  const get = async (path) => (await fetch(new URL(path, server.url))).json();
  const names = ({ tools }) => tools.map(({ name }) => name);

  expect(server.url.hostname).toBe("127.0.0.1");
  expect(await get("/health")).toEqual({ status: "ok" });
  expect(names(await get("/.well-known/mcp/server-card.json"))).toEqual(
    names(await server.client.listTools()),
  );
});

test.each([{ host: "rebound.example" }, { origin: "https://page.example" }])(
  "HTTP refuses the header %j",
  async (headers) => {
    const { server } = await setUp({ transport: "http" });
    const [response] = await once(
      request(server.url, { method: "POST", headers }).end(hello("2025-11-25")),
      "response",
    );
    expect(response.statusCode).toBe(403);
  },
);

test.each(EVERY_WAY)("a wait reports rising progress to a $era client over $transport", async (way) => {
  const { server, fake } = await setUp({ ...way, renderMs: Infinity });
  const { task_id } = await server.ok("hailuo_generate_video", { prompt: "a kite" });
  const seen = [];
  const onprogress = ({ progress }) => seen.push(progress) === 2 && fake.tasks.finish();

  expect(await server.ok("hailuo_get_task", { task_id, wait_seconds: 45 }, { onprogress })).toMatchObject({
    state: "succeeded",
  });
  expect(seen[1]).toBeGreaterThan(seen[0]);
});

test.each([
  [["--colour"], 2, "--help"],
  [["dance"], 1, "no command dance"],
  [["--transport", "sse"], 1, "stdio or http"],
  [["--toolsets", "nothing"], 1, "no toolset"],
  [["call", "hailuo_get_task", "{task_id: 1}"], 1, "not a JSON object"],
  [["call", "hailuo_get_task"], 1, "task_id is required"],
])("the command line answers %j with code %i and a reason", async (args, code, reason) => {
  const sandbox = await testSandbox();
  expect(await sandbox.run(APP, args)).toMatchObject({
    code,
    stdout: "",
    stderr: expect.stringContaining(reason),
  });
});

test("doctor fails on a wrong key without printing it, and points out a variable that does nothing", async () => {
  const { sandbox, fake } = await setUp();
  const { code, stdout } = await sandbox.run(APP, ["doctor"], {
    MINIMAX_API_KEY: "not-the-key",
    HAILUO_DEFAULT_MODEL: "x",
  });

  expect(code).toBe(1);
  expect(stdout).toMatch(/FAIL +MiniMax/);
  expect(stdout).toMatch(/note +HAILUO_DEFAULT_MODEL/);
  expect(stdout).not.toContain("not-the-key");
  expect(fake.charges).toHaveLength(0);
});

test("the demo never uses a real key", async () => {
  const { server, fake } = await setUp({ args: ["--demo"] });
  await server.ok("hailuo_generate_video", { prompt: "a kite" });
  expect(fake.count()).toBe(0);
});

test("a key is blanked in a result that is no error, too", async () => {
  const { server, fake } = await setUp();
  const { raw, data } = await server.call("hailuo_get_task", { task_id: fake.env.MINIMAX_API_KEY });
  expect(data.not_found).toEqual(["[key]"]);
  expect(JSON.stringify(raw)).not.toContain(fake.env.MINIMAX_API_KEY);
});

test("a flag means what its own command says, and a demo command says that its ledger ends with it", async () => {
  const sandbox = await testSandbox();
  expect(await sandbox.run("mcp-jobs", ["--demo", "call", "get_spending", "{}", "--text"])).toMatchObject({
    code: 0,
    stderr: expect.stringContaining("end with this command"),
  });
});
