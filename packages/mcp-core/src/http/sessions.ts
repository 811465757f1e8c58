import { randomUUID } from "node:crypto";
import {
  createMcpHandler,
  isInitializeRequest,
  type McpServer,
  readRequestBody,
  WebStandardStreamableHTTPServerTransport,
} from "@modelcontextprotocol/server";

const MOST_SESSIONS = 1_000;

export interface McpEndpoint {
  fetch(request: Request): Promise<Response>;
  close(): Promise<void>;
}

/**
 * Serves every protocol revision on one URL. Clients of the revisions before 2026-07-28 get a session, which
 * is what lets them be asked for consent and cancel a wait. Nothing else lives in it, so a request whose
 * session this process does not know, as after a restart, is served without one.
 */
export function mcpEndpoint(createServer: () => McpServer): McpEndpoint {
  const stateless = createMcpHandler(createServer);
  const sessions = new Map<string, WebStandardStreamableHTTPServerTransport>();

  const remember = (id: string, session: WebStandardStreamableHTTPServerTransport): void => {
    sessions.delete(id);
    sessions.set(id, session);
    for (const [idlestId, idlest] of sessions) {
      if (sessions.size <= MOST_SESSIONS) break;
      sessions.delete(idlestId);
      void idlest.close();
    }
  };

  const open = async (): Promise<WebStandardStreamableHTTPServerTransport> => {
    const session: WebStandardStreamableHTTPServerTransport = new WebStandardStreamableHTTPServerTransport({
      sessionIdGenerator: randomUUID,
      onsessioninitialized: (id) => remember(id, session),
    });
    await createServer().connect(session);
    return session;
  };

  return {
    fetch: async (request) => {
      const id = request.headers.get("mcp-session-id") ?? "";
      const session = sessions.get(id);
      if (session) remember(id, session);
      if (session) return session.handleRequest(request);
      return (await opensSession(request)) ? (await open()).handleRequest(request) : stateless.fetch(request);
    },
    close: async () => {
      await Promise.all([stateless.close(), ...[...sessions.values()].map((session) => session.close())]);
    },
  };
}

async function opensSession(request: Request): Promise<boolean> {
  if (request.method !== "POST") return false;
  try {
    const body = await readRequestBody(request.clone());
    return !body.tooLarge && isInitializeRequest(JSON.parse(body.text));
  } catch {
    // The SDK words the refusal of a body that cannot be read.
    return false;
  }
}
