import { spawn } from "node:child_process";
import { once } from "node:events";
import { resolve } from "node:path";
import { createInterface } from "node:readline";
import type { Readable, Writable } from "node:stream";

const HELLO = {
  protocolVersion: "2025-11-25",
  capabilities: {},
  clientInfo: { name: "build", version: "0" },
};

interface ListedTool {
  name: string;
}

/** Greets a server as a host does, and gives its tools. */
export async function listTools({
  stdin,
  stdout,
}: {
  stdin: Writable;
  stdout: Readable;
}): Promise<ListedTool[]> {
  const replies = createInterface({ input: stdout })[Symbol.asyncIterator]();
  const send = (message: object): void =>
    void stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
  const ask = async (id: number, method: string, params: object): Promise<{ tools: ListedTool[] }> => {
    send({ id, method, params });
    const { value: reply = "{}" } = await replies.next();
    const { result } = JSON.parse(reply);
    if (!result) throw new Error(`The server did not answer ${method}: ${reply}`);
    return result;
  };
  await ask(1, "initialize", HELLO);
  send({ method: "notifications/initialized" });
  return (await ask(2, "tools/list", {})).tools;
}

/** Has a freshly built server list its tools, which proves that it starts and fills its code cache. */
export async function startOnce(script: string): Promise<void> {
  // With no key and no ledger it has nothing to do, and so reaches nothing.
  const env = { LONGHAUL_HOME: resolve("dist/no-ledger") };
  const server = spawn(process.execPath, [script], { env, stdio: ["pipe", "pipe", "inherit"] });
  const closed = once(server, "close");
  await listTools(server);
  server.stdin.end();
  const [exitCode] = await closed;
  if (exitCode !== 0) throw new Error(`The server listed its tools, and then ended with code ${exitCode}`);
}
