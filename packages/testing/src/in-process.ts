import { PassThrough } from "node:stream";
// By path, because mcp-core's own tests depend on this package.
import { runHttp } from "../../mcp-core/src/http/serve.ts";
import { runStdio } from "../../mcp-core/src/mcp/stdio.ts";
import { startRuntime } from "../../mcp-core/src/runtime.ts";
import type { ServerDefinition } from "../../mcp-core/src/server-definition.ts";
import { recordOutput } from "./process.ts";
import { connectClient, type ServerOptions, type TestServer } from "./server.ts";

/**
 * Runs an app from its source inside this process, on in-memory pipes or a loopback port. It runs its own jobs, with
 * no background runner, so they rest from when it leaves until another server starts on the same ledger.
 */
export async function startInProcess(app: string, options: ServerOptions): Promise<TestServer> {
  const { env = {}, transport } = options;
  // Their defaults are folders of the user who runs the tests.
  if (!env.LONGHAUL_HOME || !env.LONGHAUL_OUTPUT_DIR)
    throw new Error("Without LONGHAUL_HOME and LONGHAUL_OUTPUT_DIR, start the server with `built: true`");

  const source = new URL(`../../../apps/${app}/src/server.ts`, import.meta.url);
  const { server }: { server: ServerDefinition } = await import(source.href);
  const pipes = { stdin: new PassThrough(), stdout: new PassThrough(), stderr: new PassThrough() };
  const output = recordOutput(pipes);
  const runtime = await startRuntime(server, { env, logTo: pipes.stderr });
  runtime.engine.start();

  const stopping = new AbortController();
  const serving =
    transport === "http"
      ? runHttp(runtime, { host: "127.0.0.1", port: 0 }, stopping.signal)
      : runStdio(runtime, stopping.signal, pipes);
  let hasExited = false;
  const exited = serving
    .finally(async () => {
      await runtime.stop();
      hasExited = true;
    })
    .then(() => 0);
  return {
    ...(await connectClient(app, { child: pipes, output, exited }, options)),
    output,
    exited,
    leave: () => {
      stopping.abort();
      return exited;
    },
    kill: async () => {
      if (!hasExited) throw new Error(`To kill ${app}, start it with \`built: true\``);
    },
  };
}
