import type { Reply } from "./reply.ts";
import type { FakeRequest } from "./request.ts";

/** The names that fakes share, so that one test can disturb any provider. Others are allowed. */
export type RouteName =
  "submit" | "poll" | "list" | "cancel" | "result" | "upload" | "download" | "models" | (string & {});

export type Handler = (request: FakeRequest) => Reply | Promise<Reply>;

export interface Route {
  name: RouteName;
  handle: Handler;
  /** The path's parameters, if the request is for this route. */
  match: (request: FakeRequest) => Record<string, string> | undefined;
}

/**
 * In a pattern such as `"GET /v1/videos/:id"`, `/:id` stands for one segment and `/*rest` for several.
 * Any other colon is literal: `"POST /models/:model:generateContent"`.
 * `when` tells apart routes that share a path.
 */
export function route(
  name: RouteName,
  pattern: string,
  handle: Handler,
  when: (request: FakeRequest) => boolean = () => true,
): Route {
  const source = pattern
    .replaceAll(".", "\\.")
    .replace(/\/:(\w+)/g, "/(?<$1>[^/]+)")
    .replace(/\/\*(\w+)/g, "/(?<$1>.+)");
  const expression = new RegExp(`^${source}$`);
  return {
    name,
    handle,
    match(request) {
      const found = expression.exec(`${request.method} ${request.path}`);
      if (!found || !when(request)) return undefined;
      const params = Object.entries(found.groups ?? {});
      return Object.fromEntries(params.map(([key, value]) => [key, decodeURIComponent(value)]));
    },
  };
}
