import { type Desk, LOCAL_OWNER } from "@longhaul/job-engine";
import {
  CLIENT_INFO_META_KEY,
  type Implementation,
  type McpServer,
  type ServerContext,
} from "@modelcontextprotocol/server";
import type { Runtime } from "../server-definition.ts";

export function ownerOf(context: ServerContext): string {
  return context.http?.authInfo?.clientId ?? LOCAL_OWNER;
}

/** What the client calls itself. Undefined for an older client over HTTP that has no session here. */
export function clientNameOf(mcp: McpServer, { mcpReq }: ServerContext): string | undefined {
  const envelope: Record<string, unknown> = mcpReq.envelope ?? {};
  return ((envelope[CLIENT_INFO_META_KEY] as Implementation | undefined) ?? mcp.server.getClientVersion())
    ?.name;
}

/** Engine access for the sender of a request. It is for reads, so its deadline allows no waiting. */
export function deskOf({ engine, server }: Runtime, context: ServerContext): Desk {
  const { signal } = context.mcpReq;
  return engine.deskFor({ owner: ownerOf(context), server: server.name, signal, deadline: 0 });
}
