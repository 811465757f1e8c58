import type { Runtime } from "../server-definition.ts";
import { completeServer, createMcpServer } from "./create-server.ts";
import { StdioConnection, type Streams } from "./stdio-connection.ts";

/** Serves until the host closes stdin, or `stopped` aborts. `host` is its streams, or a connection that greeted it. */
export function runStdio(
  runtime: Runtime,
  stopped: AbortSignal,
  host: Streams | StdioConnection = process,
): Promise<void> {
  const connection = host instanceof StdioConnection ? host : new StdioConnection(host, stopped);
  return connection.serve({
    runtime,
    createServer: (era) => createMcpServer(runtime, era),
    completeServer: (listed) => completeServer(listed, runtime),
  });
}
