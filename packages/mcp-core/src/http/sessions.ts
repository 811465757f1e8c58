import { randomUUID } from "node:crypto";
import type { IncomingMessage, ServerResponse } from "node:http";
import { toNodeHandler } from "@modelcontextprotocol/node";
import {
  createMcpHandler,
  isInitializeRequest,
  type McpServer,
  readRequestBody,
  WebStandardStreamableHTTPServerTransport,
} from "@modelcontextprotocol/server";

/** The least recently used sessions above this are closed. It is per owner, so that nobody evicts another's. */
const MAX_SESSIONS = 1_000;

type Session = WebStandardStreamableHTTPServerTransport;

export interface McpEndpoint {
  serve(request: IncomingMessage, response: ServerResponse, owner: string): Promise<void>;
  close(): Promise<void>;
}

/**
 * Serves every protocol revision on one URL. Clients of the revisions before 2026-07-28 get a session, which
 * is what lets them be asked for consent and cancel a wait. Nothing else lives in it, so a request whose
 * session this process does not know, as after a restart, is served without one. So is a request
 * that names another owner's session.
 */
export function mcpEndpoint(createServer: () => McpServer): McpEndpoint {
  const stateless = createMcpHandler(createServer);
  const sessionsByOwner = new Map<string, Map<string, Session>>();

  const remember = (owner: string, id: string, session: Session): void => {
    const sessions = sessionsByOwner.get(owner) ?? new Map<string, Session>();
    sessionsByOwner.set(owner, sessions);
    sessions.delete(id);
    sessions.set(id, session);
    for (const [oldestId, oldest] of sessions) {
      if (sessions.size <= MAX_SESSIONS) break;
      sessions.delete(oldestId);
      void oldest.close();
    }
  };

  const open = async (owner: string): Promise<Session> => {
    const session: Session = new WebStandardStreamableHTTPServerTransport({
      sessionIdGenerator: randomUUID,
      onsessioninitialized: (id) => remember(owner, id, session),
    });
    await createServer().connect(session);
    return session;
  };

  const answer = async (request: Request, owner: string): Promise<Response> => {
    // The token is left out on purpose: handlers need only the owner.
    const options = { authInfo: { clientId: owner, token: "", scopes: [] } };
    const id = request.headers.get("mcp-session-id") ?? "";
    const known = sessionsByOwner.get(owner)?.get(id);
    if (known) remember(owner, id, known);
    const session = known ?? ((await opensSession(request)) ? await open(owner) : undefined);
    return session ? session.handleRequest(request, options) : stateless.fetch(request, options);
  };

  return {
    serve: (request, response, owner) =>
      toNodeHandler({ fetch: (web) => answer(web, owner) })(request, response),
    close: async () => {
      const sessions = [...sessionsByOwner.values()].flatMap((owned) => [...owned.values()]);
      await Promise.all([stateless.close(), ...sessions.map((session) => session.close())]);
    },
  };
}

async function opensSession(request: Request): Promise<boolean> {
  if (request.method !== "POST") return false;
  try {
    const body = await readRequestBody(request.clone());
    return !body.tooLarge && isInitializeRequest(JSON.parse(body.text));
  } catch {
    // The SDK's handler answers an unreadable body with its own error.
    return false;
  }
}
