import { join } from "node:path";
import { testSandbox } from "@longhaul/testing/suite";
import { parse as parseToml } from "smol-toml";
import { expect, test } from "vitest";

const APP = "mcp-hailuo";
const inMcpServers = (text) => JSON.parse(text).mcpServers[APP];
const ENTRY_OF = {
  "claude-desktop": inMcpServers,
  "claude-code": inMcpServers,
  cursor: inMcpServers,
  vscode: (text) => JSON.parse(text).servers[APP],
  codex: (text) => parseToml(text).mcp_servers[APP],
  "gemini-cli": inMcpServers,
  opencode: (text) => {
    const { command, environment } = JSON.parse(text).mcp[APP];
    return { command: command[0], args: command.slice(1), env: environment };
  },
};

test.each(Object.entries(ENTRY_OF))(
  "%s: starts the server, and never holds the key",
  async (client, entryOf) => {
    const sandbox = await testSandbox({ MINIMAX_API_KEY: "a-secret-key" });
    const { stdout, stderr } = await sandbox.run(APP, ["config", client]);
    const { command, args, env } = entryOf(stdout);

    expect(command).toBe(process.execPath);
    expect(env.MINIMAX_API_KEY).toMatch(/^(<|\$\{(input:)?)MINIMAX_API_KEY[>}]$/);
    expect(stdout + stderr).not.toContain("a-secret-key");
    const server = await sandbox.start(args[0], { args: args.slice(1) });
    expect(server.client.getServerVersion().name).toBe(APP);
  },
);

test.each(Object.entries(ENTRY_OF))("%s: runs npx through cmd on Windows", async (client, entryOf) => {
  const sandbox = await testSandbox();
  const tarball = 'C:\\Users\\Zoë "Z" Li\\new\\hailuo.tgz';
  const { stdout, stderr } = await sandbox.run(APP, ["config", client, "--npx", tarball, "--windows"]);

  expect(entryOf(stdout)).toMatchObject({ command: "cmd", args: ["/c", "npx", "-y", "-p", tarball, APP] });
  expect(stderr).not.toMatch(/[~/]/);
});

test("makes a tarball's path absolute, and passes on --demo, which needs no key", async () => {
  const sandbox = await testSandbox();
  const tarball = await sandbox.write("hailuo.tgz", "");
  const { stdout } = await sandbox.run(APP, ["config", "Claude Desktop", "--npx", "hailuo.tgz", "--demo"]);

  expect(inMcpServers(stdout).args.slice(-3)).toEqual([tarball, APP, "--demo"]);
  expect(inMcpServers(stdout).env).toBeUndefined();
});

test("asks for the chosen provider's variables, and names the choices after a wrong one", async () => {
  const { run } = await testSandbox();
  const { stdout } = await run(APP, ["config", "vscode", "--provider", "AceData"]);
  expect(JSON.parse(stdout).inputs).toMatchObject([{ id: "ACEDATACLOUD_API_TOKEN", password: true }]);

  const refusal = (text) => ({ code: 1, stdout: "", stderr: expect.stringContaining(text) });
  expect(await run(APP, ["config", "vscode", "--provider", "x"])).toEqual(refusal("minimax, acedata"));
  expect(await run(APP, ["config", "emacs"])).toEqual(refusal("claude-desktop, claude-code"));
});

const SHELL = {
  LONGHAUL_DAILY_BUDGET_USD: "3",
  LONGHAUL_HOME: undefined,
  LONGHAUL_OUTPUT_DIR: "clips",
  HTTPS_PROXY: "http://ada:a-secret-password@127.0.0.1:9",
  AWS_SECRET_ACCESS_KEY: "a-secret-for-other-work",
};

test.each(["claude-desktop", "cursor", "vscode"])(
  "%s: gets the shell's cap and ledger, but no secret",
  async (client) => {
    const { root, run } = await testSandbox(SHELL);
    const { stdout } = await run(APP, ["config", client], { XDG_DATA_HOME: join(root, "data") });

    expect(ENTRY_OF[client](stdout).env).toMatchObject({
      LONGHAUL_DAILY_BUDGET_USD: "3",
      XDG_DATA_HOME: join(root, "data"),
      LONGHAUL_OUTPUT_DIR: join(root, "clips"),
      HTTPS_PROXY: expect.stringContaining("HTTPS_PROXY"),
    });
    expect(stdout).not.toMatch(/a-secret|AWS_/);
  },
);

test("codex: forwards the caps and the ledger's place even if they are exported later, and no other key", async () => {
  const { stdout } = await (await testSandbox()).run(APP, ["config", "codex"]);
  const { env, env_vars } = ENTRY_OF.codex(stdout);

  expect(env).toEqual({ MINIMAX_API_KEY: "<MINIMAX_API_KEY>" });
  const needed = [
    "LONGHAUL_DAILY_BUDGET_USD",
    "LONGHAUL_HOME",
    "XDG_DATA_HOME",
    "MINIMAX_API_HOST",
    "HTTPS_PROXY",
  ];
  expect(env_vars).toEqual(expect.arrayContaining(needed));
  expect(env_vars.filter((name) => /KEY|TOKEN/.test(name))).toEqual([]);
});

test("mcp-jobs asks for the keys that the shell has, or else for one", async () => {
  const { run } = await testSandbox();
  const asked = async (env) =>
    JSON.parse((await run("mcp-jobs", ["config", "gemini-cli"], env)).stdout).mcpServers["mcp-jobs"].env;

  expect(await asked({ GEMINI_API_KEY: "a-secret-key", FAL_KEY: "a-secret-key" })).toEqual({
    GEMINI_API_KEY: "<GEMINI_API_KEY>",
    FAL_KEY: "<FAL_KEY>",
  });
  expect(Object.keys(await asked({}))).toEqual([expect.stringMatching(/_(KEY|TOKEN)$/)]);
});
