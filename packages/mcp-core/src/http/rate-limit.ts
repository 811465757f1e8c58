import { Refusal } from "./access.ts";

const MINUTE_MS = 60_000;

/** Counts each owner's requests to this process in the current minute. Throws for one too many. */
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
    throw new Refusal(429, `This is over the limit of ${perMinute} requests a minute.`, {
      "retry-after": String(Math.ceil((endsAt - now) / 1_000)),
    });
  };
}
