import { LonghaulError } from "@longhaul/contracts";

/** A tool's answer. Hosts show the model either `text` or `data`, so each must stand alone. */
export interface Reply<Data> {
  text: string;
  data: Data;
}

/** The names of one server's tools and arguments, for telling an agent what to call next. */
export interface Vocabulary {
  statusTool: string;
  waitArgument: string;
  cancelTool?: string;
  retryTool?: string;
}

/** Each half of a reply stays under this. */
export const REPLY_CHARACTERS = 25_000;

/** What a list may fill, leaving room for the counts, notices and advice around it. */
const LIST_CHARACTERS = 17_000;

export interface Page<Item> {
  items: Item[];
  /** Where the next page starts, if there is one. */
  cursor: string | undefined;
}

/** As many items from `cursor` on as fit in a reply, and always at least one. */
export function pageOf<Item>(items: readonly Item[], cursor?: string, room = LIST_CHARACTERS): Page<Item> {
  const start = Number(cursor ?? 0);
  if (!Number.isInteger(start) || start < 0) {
    throw new LonghaulError(`${JSON.stringify(cursor)} is not a cursor`, {
      remedy: "Pass the cursor of the previous reply unchanged, or leave it out",
    });
  }
  let end = start;
  for (let used = 0; end < items.length; end += 1) {
    used += JSON.stringify(items[end]).length + 1;
    if (used > room && end > start) break;
  }
  return { items: items.slice(start, end), cursor: end < items.length ? String(end) : undefined };
}

export function lines(...parts: (string | false | undefined | readonly string[])[]): string {
  return parts.flatMap((part) => part || []).join("\n");
}
