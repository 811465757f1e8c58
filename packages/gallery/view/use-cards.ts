import { useEffect, useRef, useState } from "preact/hooks";
import type { Card, Cards } from "../src/index.js";
import { hostCan, readJson } from "./host.ts";

/** The most cards that the server returns in one read. */
export const CARDS_PER_PAGE = 12;
const FIRST_POLL_MS = 1_500;
const MAX_POLL_MS = 15_000;
const POLL_BACKOFF = 1.03;
/** A large group is slow to report on, and polls take no more than a tenth of the server's time. */
const REST_PER_READ = 9;

export interface LiveCards extends Cards {
  /** Whether the last poll failed. It is retried. */
  stale: boolean;
  refresh(): void;
}

/** Polls the server for the current state of each card, at growing intervals, until none can change. */
export function useCards(first: readonly Card[]): LiveCards {
  const known = useRef(new Map<string, Card>()).current;
  const [status, setStatus] = useState<Omit<LiveCards, "cards" | "refresh">>({ demo: false, stale: false });
  const [round, setRound] = useState(0);
  const refresh = (): void => setRound((count) => count + 1);

  // A job that has ended is not polled, and may have been retried from the chat by the time the user comes back.
  useEffect(() => {
    addEventListener("focus", refresh);
    return () => removeEventListener("focus", refresh);
  }, []);

  useEffect(() => {
    if (!hostCan("serverResources")) return undefined;
    const stopped = new AbortController();
    let timer: number | undefined;

    const poll = async (ids: string[], delayMs: number): Promise<void> => {
      let open = ids;
      const startedAt = performance.now();
      try {
        if (!document.hidden) {
          const { cards, ...server } = await readCards(ids, stopped.signal);
          for (const card of cards) known.set(card.id, card);
          open = cards.filter(({ live }) => live).map(({ id }) => id);
          setStatus({ ...server, stale: false });
        }
      } catch {
        if (!stopped.signal.aborted) setStatus((last) => ({ ...last, stale: true }));
      }
      const restMs = Math.min(REST_PER_READ * (performance.now() - startedAt), MAX_POLL_MS);
      if (open.length > 0 && !stopped.signal.aborted)
        timer = setTimeout(
          poll,
          Math.max(delayMs, restMs),
          open,
          Math.min(delayMs * POLL_BACKOFF, MAX_POLL_MS),
        );
    };
    void poll(
      first.map(({ id }) => id),
      FIRST_POLL_MS,
    );
    return () => {
      stopped.abort();
      clearTimeout(timer);
    };
  }, [first, round]);

  return { ...status, cards: first.map((card) => known.get(card.id) ?? card), refresh };
}

async function readCards(ids: readonly string[], signal: AbortSignal): Promise<Cards> {
  const all: Cards = { cards: [], demo: false };
  for (let start = 0; start < ids.length; start += CARDS_PER_PAGE) {
    const some = ids.slice(start, start + CARDS_PER_PAGE).map(encodeURIComponent);
    const { cards, ...server } = await readJson<Cards>(`longhaul://cards/${some.join(",")}`, signal);
    all.cards.push(...cards);
    Object.assign(all, server);
  }
  return all;
}
