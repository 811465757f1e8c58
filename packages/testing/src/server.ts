import type { RequestOptions } from "@modelcontextprotocol/sdk/shared/protocol.js";
import type { CallToolResult } from "@modelcontextprotocol/sdk/types.js";
import { type ClientOptions, type Connected, connect } from "./clients.ts";
import { launch, type ProcessOptions, type RunningProcess } from "./process.ts";

export interface ServerOptions extends ProcessOptions, ClientOptions {
  args?: readonly string[];
  transport?: "stdio" | "http";
}

export interface Answer<Data> {
  data: Data;
  text: string;
  isError: boolean;
  raw: CallToolResult;
}

type Arguments = Record<string, unknown>;

/** A built server in a process of its own, with a real client connected. */
export interface TestServer extends RunningProcess {
  client: Connected["client"];
  /** Over HTTP, where `/mcp` is. */
  url: URL | undefined;
  call<Data = Arguments>(tool: string, args?: Arguments, options?: RequestOptions): Promise<Answer<Data>>;
  /** The structured half of a call that must succeed. */
  ok<Data = Arguments>(tool: string, args?: Arguments, options?: RequestOptions): Promise<Data>;
  /** The text of a call that must fail. */
  fails(tool: string, args?: Arguments): Promise<string>;
  /** Leaves as a host does, by closing stdin or with SIGTERM, and gives the exit code. */
  leave(): Promise<number | null>;
  /** SIGKILL. */
  kill(): Promise<void>;
}

export async function startServer(app: string, options: ServerOptions): Promise<TestServer> {
  const { args = [], transport = "stdio" } = options;
  const running = launch(
    app,
    transport === "http" ? ["--transport", "http", "--port", "0", ...args] : args,
    options,
  );
  const { child, output, exited } = running;
  const died = exited.then((code): never => {
    throw new Error(`${app} exited with ${code}: ${output.stderr}`);
  });
  died.catch(() => undefined);

  const url = transport === "http" ? await Promise.race([listeningUrl(running), died]) : undefined;
  const { client, callTool } = await Promise.race([connect(url ? { url } : child, options), died]);
  void exited.then(() => client.close());
  // With the list in hand, the client checks every result against its tool's output schema.
  await client.listTools();

  const call = async <Data>(
    tool: string,
    given: Arguments = {},
    request?: RequestOptions,
  ): Promise<Answer<Data>> => {
    const raw = await callTool(tool, given, request);
    const text = raw.content.flatMap((block) => (block.type === "text" ? block.text : [])).join("\n");
    return { data: raw.structuredContent as Data, text, isError: raw.isError === true, raw };
  };
  return {
    ...running,
    client,
    url,
    call,
    ok: async <Data>(tool: string, given?: Arguments, request?: RequestOptions) => {
      const { data, text, isError } = await call<Data>(tool, given, request);
      if (isError) throw new Error(`${tool} failed: ${text}`);
      return data;
    },
    fails: async (tool, given) => {
      const { text, isError } = await call(tool, given);
      if (!isError) throw new Error(`${tool} did not fail: ${text}`);
      return text;
    },
    leave: () => {
      if (url) child.kill("SIGTERM");
      else child.stdin.end();
      return exited;
    },
    kill: async () => {
      child.kill("SIGKILL");
      await exited;
    },
  };
}

export function listeningUrl({ child, output }: RunningProcess): Promise<URL> {
  return new Promise((resolve) => {
    child.stderr.on("data", function look() {
      const url = /Listening on (http\S+\/mcp)/.exec(output.stderr)?.[1];
      if (!url) return;
      child.stderr.off("data", look);
      resolve(new URL(url));
    });
  });
}
