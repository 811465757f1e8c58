import { LonghaulError } from "@longhaul/contracts";
import type { StdioConnection } from "../mcp/stdio-connection.ts";
import type { Command } from "../server-definition.ts";

const DEFAULT_PORT = "8000";
/** Delays opening the ledger until a host's first requests are answered. A tool call starts the engine at once. */
const ENGINE_START_DELAY_MS = 150;

/** What a server does when no command is named. */
export const serveCommand = (connection?: StdioConnection): Command => ({
  name: "",
  usage: "[--transport stdio|http] [--port 8000] [--host 127.0.0.1]",
  summary: "Serve MCP",
  options: { transport: { type: "string" }, port: { type: "string" }, host: { type: "string" } },
  runner: ({ transport }) => (transport === "http" ? "here" : "background"),
  run: async ({ values, stopped }, runtime) => {
    const { transport = "stdio", port = DEFAULT_PORT, host = "127.0.0.1" } = values;
    if (transport !== "stdio" && transport !== "http")
      throw new LonghaulError("--transport is stdio or http");
    if (!/^\d+$/.test(String(port)) || Number(port) > 65_535)
      throw new LonghaulError("--port is a number up to 65535");

    setTimeout(() => runtime.engine.start(), ENGINE_START_DELAY_MS).unref();
    // Both transports are loaded on use, so that the background runner and the other commands go without the SDK.
    if (transport === "stdio") {
      const { runStdio } = await import("../mcp/stdio.ts");
      await runStdio(runtime, stopped, connection);
    } else {
      const { runHttp } = await import("../http/serve.ts");
      await runHttp(runtime, { host: String(host), port: Number(port) }, stopped);
    }
    return 0;
  },
});
