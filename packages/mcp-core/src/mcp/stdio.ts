import { pipeline, type Readable, type Writable } from "node:stream";
import { finished } from "node:stream/promises";
import { STDIO_DEFAULT_MAX_BUFFER_SIZE as MESSAGE_BYTES } from "@modelcontextprotocol/server";
import { StdioServerTransport, serveStdio } from "@modelcontextprotocol/server/stdio";
import type { Runtime } from "../server-definition.ts";
import { createMcpServer } from "./create-server.ts";
import { limitLines, refusalOf } from "./oversized.ts";

/** Serves until the host closes stdin, or `stopped` aborts. */
export async function runStdio(
  runtime: Runtime,
  stopped: AbortSignal,
  { stdin, stdout }: { stdin: Readable; stdout: Writable } = process,
): Promise<void> {
  const onerror = (error: Error): void =>
    runtime.log.debug("A message could not be handled", { reason: error.message });
  // The SDK's transport stops reading for good at a message over its limit, so it is never shown one.
  const messages = limitLines(MESSAGE_BYTES, (ends) => {
    runtime.log.warn("A message was too large to read", { limit: MESSAGE_BYTES });
    const refusal = refusalOf(ends, MESSAGE_BYTES, runtime.tools);
    if (refusal) transport.send(refusal).catch(onerror);
  });
  const transport = new StdioServerTransport(messages, stdout);
  const connection = serveStdio(({ era }) => createMcpServer(runtime, era), { transport, onerror });
  pipeline(stdin, messages, () => undefined);
  await finished(messages, { signal: stopped, writable: false }).catch(() => undefined);
  await connection.close();
}
