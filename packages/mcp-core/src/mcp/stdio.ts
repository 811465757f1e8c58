import type { Readable, Writable } from "node:stream";
import { finished } from "node:stream/promises";
import { StdioServerTransport, serveStdio } from "@modelcontextprotocol/server/stdio";
import type { Runtime } from "../server-definition.ts";
import { createMcpServer } from "./create-server.ts";

/** Serves until the host closes stdin, or `stopped` aborts. */
export async function runStdio(
  runtime: Runtime,
  stopped: AbortSignal,
  { stdin, stdout }: { stdin: Readable; stdout: Writable } = process,
): Promise<void> {
  const connection = serveStdio(({ era }) => createMcpServer(runtime, era), {
    transport: new StdioServerTransport(stdin, stdout),
    onerror: (error) => runtime.log.debug("A message could not be handled", { reason: error.message }),
  });
  await finished(stdin, { signal: stopped, writable: false }).catch(() => undefined);
  await connection.close();
}
