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
  return pageOfViews(items, (item) => item, { cursor, room });
}

/** Like `pageOf`, and makes a view only of the items that it looks at. */
export function pageOfViews<Item, View>(
  items: readonly Item[],
  viewOf: (item: Item, at: number) => View,
  { cursor, room }: { cursor: string | undefined; room: number },
): Page<View> {
  const start = Number(cursor ?? 0);
  if (!Number.isInteger(start) || start < 0) {
    throw new LonghaulError(`${JSON.stringify(cursor)} is not a cursor`, {
      remedy: "Pass the cursor of the previous reply unchanged, or leave it out",
    });
  }
  const views: View[] = [];
  for (let [at, used] = [start, 0]; at < items.length; at += 1) {
    const view = viewOf(items[at] as Item, at);
    used += JSON.stringify(view).length + 1;
    if (used > room && at > start) return { items: views, cursor: String(at) };
    views.push(view);
  }
  return { items: views, cursor: undefined };
}

export function lines(...parts: (string | false | undefined | readonly string[])[]): string {
  return parts.flatMap((part) => part || []).join("\n");
}
