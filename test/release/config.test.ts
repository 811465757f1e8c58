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
};

test.each(Object.entries(ENTRY_OF))(
  "%s: starts the server, and never holds the key",
  async (client, entryOf) => {
    const sandbox = await testSandbox({ MINIMAX_API_KEY: "a-secret-key" });
    const { stdout, stderr } = await sandbox.run(APP, ["config", client]);
    const { command, args, env } = entryOf(stdout);

    expect(command).toBe(process.execPath);
    expect(Object.keys(env)).toEqual(["MINIMAX_API_KEY"]);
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
