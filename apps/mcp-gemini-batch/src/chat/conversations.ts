import { randomUUID } from "node:crypto";
import { lines } from "@longhaul/formatters";
import type { Desk, Records } from "@longhaul/job-engine";
import { defineTool, EFFECTS, type Resource } from "@longhaul/mcp-core";
import type { Turn } from "@longhaul/providers/gemini";
import { z } from "zod";

export interface Conversation {
  turns: Turn[];
  createdAt: string;
  lastActivity: string;
}

export const conversationId = z.string().min(1).max(200);

export function conversationsOf(desk: Desk): Records<Conversation> {
  return desk.records("gemini conversation");
}

export function newConversationId(): string {
  return `conv_${randomUUID()}`;
}

/**
 * Appends turns, and creates the conversation if the id is new. Returns the conversation as it was before.
 */
export function addTurns(id: string, turns: readonly Turn[], desk: Desk): Promise<Conversation | undefined> {
  const now = new Date().toISOString();
  return conversationsOf(desk).change(id, (before) => ({
    turns: [...(before?.turns ?? []), ...turns],
    createdAt: before?.createdAt ?? now,
    lastActivity: now,
  }));
}

const output = z.object({ message: z.string(), conversationId: z.string(), next: z.string() });

export const startConversation = defineTool({
  name: "start_conversation",
  title: "Start a conversation",
  toolset: "chat",
  description:
    "Opens an empty conversation and returns its id, for chat to keep history under. It is optional, since chat opens one for any new conversationId. It is free, and an id that exists keeps its history.",
  input: { id: conversationId.optional().describe("An id of your choice. Default: a new one.") },
  output,
  annotations: { ...EFFECTS.readsLocally, readOnlyHint: false, idempotentHint: false },
  async handler({ id = newConversationId() }, { desk }) {
    const message = (await addTurns(id, [], desk))
      ? `Conversation ${id} exists, and keeps its history.`
      : `Started conversation ${id}.`;
    const next = "Pass it to chat as conversationId.";
    return { text: lines(message, next), data: { message, conversationId: id, next } };
  },
});

export const clearConversation = defineTool({
  name: "clear_conversation",
  title: "Forget a conversation",
  toolset: "chat",
  description:
    "Removes a conversation's history from the local ledger for good. Use it when the topic changes, since chat sends and pays for the whole history on every turn. It is free and leaves uploads alone.",
  input: { id: conversationId.describe("The conversationId that chat or start_conversation gave.") },
  output,
  annotations: { ...EFFECTS.destroys, openWorldHint: false },
  async handler({ id }, { desk }) {
    const message = (await conversationsOf(desk).delete(id))
      ? `Cleared conversation ${id}.`
      : `There is no conversation ${id}.`;
    const next = "A chat with this id starts afresh.";
    return { text: lines(message, next), data: { message, conversationId: id, next } };
  },
});

export const activeConversations: Resource = {
  uri: "gemini://conversations/active",
  name: "Conversations",
  description: "The conversations in this ledger, most recent first.",
  read: async ({ desk }) => ({
    conversations: [...(await conversationsOf(desk).all())].map(([id, { turns, ...times }]) => ({
      id,
      messageCount: turns.length,
      ...times,
    })),
  }),
};
