import type { FakeRequest } from "./request.ts";
import type { RouteName } from "./routes.ts";

export interface LoggedRequest extends Pick<FakeRequest, "method" | "path" | "query" | "headers" | "body"> {
  /** `"unmatched"` where no route took the request. */
  route: RouteName;
  /** The origin that was asked: the API's or the file host's. */
  origin: string;
  size: number;
}

const MAX_REQUESTS = 5_000;
const MAX_BODY_BYTES = 4 * 2 ** 20;
const MAX_TOTAL_BYTES = 32 * 2 ** 20;

const keptBytes = ({ size }: LoggedRequest): number => (size > MAX_BODY_BYTES ? 0 : size);

/** Counts every request and remembers the latest, within limits that suit long runs and big uploads. */
export class RequestLog {
  readonly requests: LoggedRequest[] = [];
  readonly #counts = new Map<RouteName, number>();
  #bytes = 0;

  add(route: RouteName, origin: string, request: FakeRequest): LoggedRequest {
    const { method, path, query, headers } = request;
    const size = request.bytes.length;
    const body = size > MAX_BODY_BYTES ? undefined : request.body;
    const logged = { route, origin, method, path, query, headers, body, size };
    this.#counts.set(route, this.count(route) + 1);
    this.requests.push(logged);
    this.#bytes += keptBytes(logged);
    while (this.requests.length > MAX_REQUESTS || this.#bytes > MAX_TOTAL_BYTES) {
      for (const oldest of this.requests.splice(0, 1)) this.#bytes -= keptBytes(oldest);
    }
    return logged;
  }

  count(route?: RouteName): number {
    if (route !== undefined) return this.#counts.get(route) ?? 0;
    return [...this.#counts.values()].reduce((sum, count) => sum + count, 0);
  }
}
