import { spawn } from "node:child_process";
import { once } from "node:events";
import { resolve } from "node:path";
import { createInterface } from "node:readline";

const HELLO = {
  protocolVersion: "2025-11-25",
  capabilities: {},
  clientInfo: { name: "build", version: "0" },
};

/** Has a freshly built server list its tools, which proves that it starts and fills its code cache. */
export async function startOnce(script: string): Promise<void> {
  // With no key and no ledger it has nothing to do, and so reaches nothing.
  const env = { LONGHAUL_HOME: resolve("dist/no-ledger") };
  const server = spawn(process.execPath, [script], { env, stdio: ["pipe", "pipe", "inherit"] });
  const closed = once(server, "close");
  const replies = createInterface({ input: server.stdout })[Symbol.asyncIterator]();
  for (const [id, method, params] of [
    [1, "initialize", HELLO],
    [2, "tools/list", {}],
  ]) {
    server.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", id, method, params })}\n`);
    const { value: reply = "{}" } = await replies.next();
    if (!("result" in JSON.parse(reply))) throw new Error(`${script} did not answer ${method}: ${reply}`);
  }
  server.stdin.end();
  await closed;
}
