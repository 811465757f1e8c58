import { on, once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";

export interface ToolUse {
  name: string;
  args: Record<string, unknown>;
}

export type ToolCall = ToolUse & { id: string };

/** What the model says: words, which end the conversation, or a call. */
export type Move = string | ToolCall;

/** What a host tells the model. */
export interface Question {
  /** The tools that can be called now, by the host's names. */
  tools: string[];
  /** The tools that are only named, until the model loads them. */
  deferred: string[];
  /** What the host passes on of a call's result. */
  resultOf(call: ToolCall): string | undefined;
}

/** One maker's wire format, as far as a host needs it. */
export interface ModelApi {
  /** Matches the path that a conversation is posted to. */
  path: RegExp;
  read(body: unknown): Question;
  /** The server-sent events of a reply. */
  write(move: Move): { type?: string; [field: string]: unknown }[];
}

export interface Turn extends Question {
  answer(move: Move): void;
}

export interface ScriptedModel {
  url: string;
  /** The host's next question. The host waits until it is answered. */
  nextTurn(): Promise<Turn>;
  close(): void;
}

export async function startModel(api: ModelApi): Promise<ScriptedModel> {
  const server = createServer((request, response) => {
    receive(request, response).catch((error: unknown) => server.emit("error", error));
  });
  const turns = on(server, "turn");

  async function receive(request: IncomingMessage, response: ServerResponse): Promise<void> {
    if (request.method !== "POST" || !api.path.test(request.url ?? ""))
      return void response.writeHead(404).end();
    const question = api.read(await json(request));
    const answer = (move: Move): void => {
      response.writeHead(200, { "content-type": "text/event-stream" });
      for (const event of api.write(move))
        response.write(`${event.type ? `event: ${event.type}\n` : ""}data: ${JSON.stringify(event)}\n\n`);
      response.end();
    };
    // A request without tools is the host's own business, such as a title for the conversation.
    if (question.tools.length === 0) answer("A title");
    else server.emit("turn", { ...question, answer });
  }

  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    nextTurn: async () => (await turns.next()).value[0] as Turn,
    close: () => server.close().closeAllConnections(),
  };
}
