import type { HttpRequest } from "@longhaul/contracts";
import { TransportError } from "@longhaul/contracts";

/** The absolute URL of a request. */
export function resolveUrl(baseUrl: string | undefined, request: Pick<HttpRequest, "url" | "query">): URL {
  const url = URL.parse(request.url) ?? joinToBase(baseUrl, request.url);
  const query = new URLSearchParams();
  for (const [name, value] of Object.entries(request.query ?? {})) {
    for (const each of [value ?? []].flat()) query.append(name, String(each));
  }
  appendQuery(url, query.toString());
  return url;
}

function joinToBase(baseUrl: string | undefined, path: string): URL {
  const base = URL.parse(baseUrl ?? "");
  if (!base || !isHttp(base)) {
    const subject = baseUrl === undefined ? "The URL" : "The base URL";
    throw new TransportError(`${subject} must be a full address that starts with http:// or https://`, {
      sent: false,
      kind: "blocked",
    });
  }
  if (path === "") return base;
  // Joined as text: resolving would drop the base's path, and would let "//host" change the origin.
  const url = new URL(`${base.origin}${base.pathname.replace(/\/+$/, "")}/${path.replace(/^\//, "")}`);
  appendQuery(url, base.search.slice(1));
  return url;
}

/** Leaves the existing query as it is spelled, since it may be signed. */
function appendQuery(url: URL, query: string): void {
  if (query) url.search = url.search ? `${url.search}&${query}` : query;
}

export function isHttp(url: URL): boolean {
  return url.protocol === "http:" || url.protocol === "https:";
}
