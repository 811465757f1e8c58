import { z } from "zod";
import {
  empty,
  type FakeRequest,
  json,
  type Reply,
  type Route,
  type RouteName,
  route,
  text,
} from "../kit/index.ts";
import { Failure } from "./failure.ts";
import type { Sats4AiOptions } from "./options.ts";
import type { ListedTool } from "./schemas.ts";

export const ENDPOINT = "/api/mcp";

const CODES: Record<number, string> = { 402: "PAYMENT_PENDING", 429: "RATE_LIMITED" };

const Message = z.object({
  jsonrpc: z.literal("2.0"),
  id: z.union([z.string(), z.number()]).optional(),
  method: z.string(),
  params: z.object({ name: z.string().optional(), arguments: z.unknown().optional() }).default({}),
});

export interface Tool {
  name: string;
  /** The route name under which its calls are counted and faults are aimed at them. */
  step: RouteName;
  call(args: unknown, streaming: boolean): object | Promise<object>;
}

function messageOf(request: FakeRequest): z.output<typeof Message> | undefined {
  return Message.safeParse(request.body).data;
}

function envelope(request: FakeRequest, outcome: object): object {
  return { jsonrpc: "2.0", id: messageOf(request)?.id ?? null, ...outcome };
}

function rpcError(request: FakeRequest, code: number, message: string): Reply {
  return json(envelope(request, { error: { code, message } }));
}

function toolResult(payload: object): object {
  return { content: [{ type: "text", text: JSON.stringify(payload) }] };
}

function failed(failure: Failure, { failuresAs }: Sats4AiOptions): object {
  return failuresAs === "is-error"
    ? { result: { ...toolResult(failure), isError: true } }
    : { error: { code: -32603, message: failure.message, data: failure.fields } };
}

/** The reply to an injected HTTP error, or to a path that does not exist. */
export function httpError(status: number, message: string, request: FakeRequest): Reply {
  const failure = new Failure(CODES[status] ?? "SERVICE_ERROR", message);
  return json(envelope(request, failed(failure, { failuresAs: "rpc-error" })), status);
}

async function callTool(tool: Tool, request: FakeRequest, options: Sats4AiOptions): Promise<Reply> {
  const streaming = tool.name === "await_result" && /text\/event-stream/.test(request.headers.accept ?? "");
  let outcome: object;
  try {
    outcome = { result: toolResult(await tool.call(messageOf(request)?.params.arguments ?? {}, streaming)) };
  } catch (thrown) {
    if (!(thrown instanceof Failure)) throw thrown;
    outcome = failed(thrown, options);
  }
  const reply = envelope(request, outcome);
  if (!streaming) return json(reply);
  const params = { progressToken: messageOf(request)?.id, progress: 1 };
  const events = [{ jsonrpc: "2.0", method: "notifications/progress", params }, reply];
  const stream = events.map((event) => `event: message\ndata: ${JSON.stringify(event)}\n\n`).join("");
  return text(stream, 200, { "content-type": "text/event-stream" });
}

function otherMessage(request: FakeRequest): Reply {
  const message = messageOf(request);
  if (!message) return rpcError(request, -32600, "Invalid request");
  if (message.id === undefined) return empty(202);
  return message.method === "tools/call"
    ? rpcError(request, -32602, `Unknown tool: ${message.params.name}`)
    : rpcError(request, -32601, `Method not found: ${message.method}`);
}

/** One URL takes everything, so routes are told apart by the message's method and tool. */
export function rpcRoutes(tools: Tool[], listed: ListedTool[], options: Sats4AiOptions): Route[] {
  const post = `POST ${ENDPOINT}`;
  const method = (step: RouteName, name: string, result: object): Route =>
    route(
      step,
      post,
      (request) => json(envelope(request, { result })),
      (request) => messageOf(request)?.method === name,
    );
  const isCallOf = (tool: Tool, request: FakeRequest): boolean => {
    const message = messageOf(request);
    return message?.method === "tools/call" && message.params.name === tool.name;
  };
  return [
    method("initialize", "initialize", {
      protocolVersion: "2024-11-05",
      capabilities: { tools: {} },
      serverInfo: { name: "sats4ai-fake", version: "1.0.0" },
    }),
    method("tools", "tools/list", { tools: listed }),
    ...tools.map((tool) =>
      route(
        tool.step,
        post,
        (request) => callTool(tool, request, options),
        (request) => isCallOf(tool, request),
      ),
    ),
    route("other", post, otherMessage),
    route("other", `GET ${ENDPOINT}`, () => empty(405)),
  ];
}
