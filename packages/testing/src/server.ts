import type { RequestOptions } from "@modelcontextprotocol/sdk/shared/protocol.js";
import type { CallToolResult } from "@modelcontextprotocol/sdk/types.js";
import { type ClientOptions, type Connected, connect } from "./clients.ts";
import { launch, type ProcessOptions, type Running, type RunningProcess } from "./process.ts";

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

/** A real MCP client, connected to one server. */
interface ServerClient {
  client: Connected["client"];
  /** Over HTTP, where `/mcp` is. */
  url: URL | undefined;
  call<Data = Arguments>(tool: string, args?: Arguments, options?: RequestOptions): Promise<Answer<Data>>;
  /** The structured half of a call that must succeed. */
  ok<Data = Arguments>(tool: string, args?: Arguments, options?: RequestOptions): Promise<Data>;
  /** The text of a call that must fail. */
  fails(tool: string, args?: Arguments): Promise<string>;
}

/** A server with a client connected, whether it runs in this process or in its own. */
export interface TestServer extends ServerClient, Pick<Running, "output" | "exited"> {
  /** Shuts the server down as a host does, by closing stdin or with SIGTERM, and gives the exit code. */
  leave(): Promise<number | null>;
  /** SIGKILL. Only a built server can be killed. */
  kill(): Promise<void>;
}

/** A built server in a process of its own. */
export interface BuiltServer extends TestServer, RunningProcess {}

export async function startServer(app: string, options: ServerOptions): Promise<BuiltServer> {
  const { args = [], transport = "stdio" } = options;
  const isHttp = transport === "http";
  const running = launch(app, isHttp ? ["--transport", "http", "--port", "0", ...args] : args, options);
  const { child, exited } = running;
  return {
    ...running,
    ...(await connectClient(app, running, options)),
    leave: () => {
      if (isHttp) child.kill("SIGTERM");
      else child.stdin.end();
      return exited;
    },
    kill: async () => {
      child.kill("SIGKILL");
      await exited;
    },
  };
}

/** Connects a client to a server that is starting, over its pipes or at the URL that it logs. */
export async function connectClient(
  app: string,
  running: Running,
  options: ServerOptions,
): Promise<ServerClient> {
  const { child, output, exited } = running;
  const died = exited.then((code): never => {
    throw new Error(`${app} exited with ${code}: ${output.stderr}`);
  });
  died.catch(() => undefined);

  const url = options.transport === "http" ? await Promise.race([listeningUrl(running), died]) : undefined;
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
  };
}

export function listeningUrl({ child, output }: Running): Promise<URL> {
  return new Promise((resolve) => {
    child.stderr.on("data", function look() {
      const url = /Listening on (http\S+\/mcp)/.exec(output.stderr)?.[1];
      if (!url) return;
      child.stderr.off("data", look);
      resolve(new URL(url));
    });
  });
}
