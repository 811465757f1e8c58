import { type Desk, LOCAL_OWNER } from "@longhaul/job-engine";
import type { ServerContext } from "@modelcontextprotocol/server";
import type { Runtime } from "../server-definition.ts";

export function ownerOf(context: ServerContext): string {
  return context.http?.authInfo?.clientId ?? LOCAL_OWNER;
}

/** Engine access for the sender of a request. It is for reads, so its deadline allows no waiting. */
export function deskOf({ engine, server }: Runtime, context: ServerContext): Desk {
  const { signal } = context.mcpReq;
  return engine.deskFor({ owner: ownerOf(context), server: server.name, signal, deadline: 0 });
}
