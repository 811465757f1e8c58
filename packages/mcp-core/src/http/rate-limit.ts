import { HttpError } from "./access.ts";

const MINUTE_MS = 60_000;

/** A fixed-window rate limiter for each owner, in this process. The returned function throws a 429 over the limit. */
export function rateLimit(perMinute: number): (owner: string) => void {
  const counts = new Map<string, number>();
  let endsAt = 0;
  return (owner) => {
    const now = performance.now();
    if (now >= endsAt) {
      counts.clear();
      endsAt = now + MINUTE_MS;
    }
    const count = (counts.get(owner) ?? 0) + 1;
    counts.set(owner, count);
    if (count <= perMinute) return;
    throw new HttpError(429, `This is over the limit of ${perMinute} requests a minute.`, {
      "retry-after": String(Math.ceil((endsAt - now) / 1_000)),
    });
  };
}
