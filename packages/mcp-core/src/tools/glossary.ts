import { escapeRegExp, isPlainObject, mapValues } from "es-toolkit";
import type { ServerDefinition } from "../server-definition.ts";
import type { ToolReply } from "./tool.ts";

type Glossary = ServerDefinition["glossary"];
type Reply = ToolReply<Record<string, unknown>>;

/** The fields of a reply, or of a job in it, that hold Longhaul's own messages. Any other may hold the user's text. */
const MESSAGE_FIELDS = ["error", "note", "notices", "next"];
const JOB_FIELDS = ["job", "items"];

/** Adds this server's name after each set phrase of a message, but not in what the message quotes or in a path. */
export function glossMessage(message: string, glossary: Glossary): string {
  if (!glossary) return message;
  const phrases = new RegExp(`"[^"]*"|(?<![\\\\/])(${anyOf(Object.keys(glossary))})(?![\\\\/]|\\.\\w)`, "g");
  return message.replace(phrases, (found, phrase?: string) =>
    phrase ? `${found} (${glossary[phrase]})` : found,
  );
}

/** Glosses a reply's messages, in both its halves, and leaves prompts, answers and paths as they are. */
export function glossReply(reply: Reply, glossary: Glossary): Reply {
  if (!glossary) return reply;
  const changed = new Map<string, string>();
  const inMessages = (value: unknown): unknown => {
    if (Array.isArray(value)) return value.map(inMessages);
    if (typeof value !== "string") return value;
    const glossed = glossMessage(value, glossary);
    if (glossed !== value) changed.set(value, glossed);
    return glossed;
  };
  const inFields = (fields: Reply["data"]): Reply["data"] =>
    mapValues(fields, (value, name) => {
      if (MESSAGE_FIELDS.includes(name)) return inMessages(value);
      return JOB_FIELDS.includes(name) ? inJobs(value) : value;
    });
  const inJobs = (value: unknown): unknown => {
    if (Array.isArray(value)) return value.map(inJobs);
    return isPlainObject(value) ? inFields(value) : value;
  };

  const data = inFields(reply.data);
  if (changed.size === 0) return reply;
  const messages = new RegExp(anyOf([...changed.keys()]), "g");
  return { ...reply, data, text: reply.text.replace(messages, (message) => changed.get(message) ?? message) };
}

/** The longest comes first, since one message may hold another. */
function anyOf(texts: string[]): string {
  return texts
    .toSorted((a, b) => b.length - a.length)
    .map(escapeRegExp)
    .join("|");
}
